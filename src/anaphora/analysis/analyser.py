"""The entry point: from a segmented document to its analysis."""

from collections.abc import Sequence
from dataclasses import replace

from anaphora.analysis.features import Describer, form_of
from anaphora.analysis.garbage import collector_paused
from anaphora.analysis.grammar import grammar_of
from anaphora.analysis.lexicon import Lexicon
from anaphora.analysis.markables import Analysis, Markable
from anaphora.analysis.parser import Parser, own_trees
from anaphora.analysis.phrases import Phrase, PhraseFinder
from anaphora.analysis.relations import relate
from anaphora.analysis.speakers import tagged_quotations
from anaphora.analysis.words import link, measure
from anaphora.lang.words import Word
from anaphora.model import Cache, Document, Mention, Scheme
from anaphora.people.speech.voices import Voices


class Analyser:
    """Analyses documents in the lexicon's language. Safe across threads."""

    def __init__(
        self, lexicon: Lexicon, scheme: Scheme, parser: Parser | None, *, pleonastic: bool = False
    ) -> None:
        """With no `parser`, documents bring their own trees. `pleonastic` keeps such pronouns."""
        self.lexicon = lexicon
        self._scheme = scheme
        self._parser = parser
        self._pleonastic = pleonastic
        self._grammar = grammar_of(lexicon.language)

    def analyse(
        self,
        document: Document,
        mentions: Sequence[Mention] | None = None,
        cache: Cache | None = None,
    ) -> Analysis:
        """Parse a document, then find its mentions or take those given."""
        rows = own_trees(document) if self._parser is None else self._parser.parse(document, cache)
        with collector_paused():
            return self._analysis(document, link(document, rows), mentions)

    def _analysis(
        self, document: Document, words: Sequence[Word], mentions: Sequence[Mention] | None
    ) -> Analysis:
        grammar = self._grammar
        if self._parser is not None:
            grammar.normalise(words)
        measure(words)
        finder = PhraseFinder(words, grammar, grammar.conventions[self._scheme])
        if mentions is None:
            phrases = self._found(document, words, finder)
        else:
            phrases = [(_given(document, mention, finder), mention) for mention in mentions]
        markables = self._markables(document, words, phrases)
        Describer(words, grammar, self.lexicon).describe(markables)
        relate(markables, grammar)
        return Analysis(
            document,
            grammar.language,
            self._scheme,
            words,
            markables,
            tagged_quotations(document, markables),
            Voices(document),
            given=mentions is not None,
        )

    def _found(
        self, document: Document, words: Sequence[Word], finder: PhraseFinder
    ) -> list[tuple[Phrase, Mention | None]]:
        by_place: dict[tuple[int, int], Phrase] = {}
        for phrase in finder.find():
            if self._pleonastic or not self._is_pleonastic(phrase, words):
                start, end = document.char_span(phrase.first, phrase.stop)
                if start < end:
                    by_place.setdefault((start, -end), phrase)
        return [(by_place[place], None) for place in sorted(by_place)]

    def _is_pleonastic(self, phrase: Phrase, words: Sequence[Word]) -> bool:
        return bool(phrase.kind) and self._grammar.is_pleonastic(phrase.head, words)

    def _markables(
        self,
        document: Document,
        words: Sequence[Word],
        phrases: Sequence[tuple[Phrase, Mention | None]],
    ) -> list[Markable]:
        paragraphs = [n for n, (a, b) in enumerate(document.paragraphs) for _ in range(a, b)]
        headings = _headings(document, words)
        markables = []
        for index, (phrase, given) in enumerate(phrases):
            head, form = phrase.head, form_of(phrase)
            place = document.tokens[head.index][1:3]
            if given is None:
                start, end = document.char_span(phrase.first, phrase.stop)
                mention = Mention(start, end, document.text[start:end], form, head=place)
            else:
                text = given.text or document.text[given.start : given.end]
                inside = given.start <= place[0] and place[1] <= given.end
                mention = replace(given, text=text, form=form, head=place if inside else None)
            markables.append(
                Markable(
                    index,
                    mention,
                    form,
                    phrase.first,
                    phrase.stop,
                    head,
                    head.sentence,
                    # Where the input marks no paragraphs, each sentence is one.
                    paragraphs[head.sentence] if paragraphs else head.sentence,
                    parsed=phrase.parsed,
                    pleonastic=self._is_pleonastic(phrase, words),
                    optional=phrase.optional,
                    kind=phrase.kind,
                    heading=head.sentence in headings,
                )
            )
        pairs = list(zip(markables, phrases, strict=True))
        members = {m.head.index: m for m, (phrase, _) in reversed(pairs) if not phrase.conjuncts}
        for markable, (phrase, _) in pairs:
            found = [members[word.index] for word in phrase.conjuncts if word.index in members]
            if len(found) > 1:
                markable.conjuncts = tuple(found)
        return markables


def _given(document: Document, mention: Mention, finder: PhraseFinder) -> Phrase:
    indices = mention.token_indices(document)
    if indices:
        return finder.given(min(indices), max(indices) + 1)
    nearest = min(document.token_span(mention.start, mention.end)[0], len(document.tokens) - 1)
    return finder.given(nearest, nearest + 1)._replace(kind="", parsed=False)


def _headings(document: Document, words: Sequence[Word]) -> set[int]:
    """The short sentences that have neither a final stop nor a finite verb."""
    return {
        number
        for number, (first, stop) in enumerate(document.sentences)
        if 0 < stop - first <= 12
        and words[stop - 1].upos != "PUNCT"
        and not any(word.feats.get("VerbForm") == "Fin" for word in words[first:stop])
    }
