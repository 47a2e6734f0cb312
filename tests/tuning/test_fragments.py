from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from anaphora.model import Annotated, Annotation, Document, Entity, Mention, Syntax, Token
from anaphora.tuning.fragments import cut, mention_count
from tests.tuning.toy import annotated


def sizes(fragments):
    return [mention_count([fragment]) for fragment in fragments]


def words(fragments):
    return sorted(
        (entity.id, document.text[m.start : m.end], m.text)
        for document, key in fragments
        for entity in key
        for m in entity.mentions
    )


@given(st.integers(0, 50), st.integers(1, 30), st.integers(0, 100))
def test_fragments_keep_all_the_text_tokens_and_mentions(seed, sentences, size):
    whole = annotated(seed, sentences)
    fragments = cut([whole], size)
    assert "".join(f.document.text for f in fragments) == whole.document.text
    assert words(fragments) == words([whole])
    assert sum(len(f.document.sentences) for f in fragments) == sentences
    for document, _ in fragments:
        assert all(document.text[t.start : t.end] == t.form for t in document.tokens)
        assert [stop - first for first, stop in document.sentences] == [6] * len(document.sentences)


def test_fragments_are_of_about_the_wanted_size_with_no_small_rest():
    assert sizes(cut([annotated(0, 21)], 40)) == [42, 42, 42]
    assert [f.document.id for f in cut([annotated(0, 20)], 60)] == ["d0#1", "d0#2"]


def test_a_short_document_stays_whole_and_so_do_all_at_size_zero():
    short, long = annotated(0, 8), annotated(1, 100)
    assert cut([short], 40) == [short]
    assert cut([short, long], 0) == [short, long]


def test_a_near_paragraph_end_beats_a_sentence_end_but_a_far_one_does_not():
    document, key = annotated(0, 20)

    def with_break(sentence):
        paragraphs = (0, sentence), (sentence, 20)
        return cut([Annotated(replace(document, paragraphs=paragraphs), key)], 60)

    assert sizes(with_break(9)) == [54, 66]
    assert sizes(with_break(3)) == [60, 60]
    assert [f.document.paragraphs for f in with_break(3)] == [((0, 3), (3, 10)), ((0, 10),)]


def test_no_cut_falls_inside_a_mention():
    document, key = annotated(0, 4)
    start, end = document.char_span(11, 13)
    across = Entity("across", (Mention(start, end, document.text[start:end]),))
    whole = Annotated(document, Annotation((*key, across)))
    assert sizes(cut([whole], 12)) in ([6, 19], [19, 6])
    assert words(cut([whole], 12)) == words([whole])


def test_trees_heads_parts_and_words_move_with_their_fragment():
    tokens = tuple(
        Token(form, 2 * n, 2 * n + 1, syntax=Syntax(form, "X", "", head, "dep"))
        for n, (form, head) in enumerate(zip("abcdef", (1, None, 1, 4, None, 4), strict=True))
    )
    document = Document("a b c d e f", tokens=tokens, sentences=((0, 3), (3, 6)))
    broken = Mention(6, 11, head=(10, 11), parts=((6, 7), (10, 11)), words=(3, 5))
    key = Annotation((Entity("e1", (Mention(0, 1), broken)),))
    _, (second, inside) = cut([Annotated(document, key)], 1)
    assert [token.syntax.head for token in second.tokens] == [1, None, 1]
    (moved,) = inside.mentions()
    assert (moved.head, moved.parts, moved.words) == ((4, 5), ((0, 1), (4, 5)), (0, 2))
