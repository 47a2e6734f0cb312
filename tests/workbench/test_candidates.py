from tests.workbench.marked import OpenLayer


def offered(work, words):
    names = {row["id"]: row["name"] for row in work.state["entities"]}
    ranked = work.layers.candidates(work.id, tuple(work.span(words).values()))
    return [names[candidate["entity"]] for candidate in ranked]


def test_a_pronoun_prefers_an_entity_whose_pronouns_agree(path):
    work = OpenLayer(path, "[Ada|1] said [she|1] knew [Bo|2] when [he|2] was young. We trust her.")
    assert offered(work, "her") == ["Ada", "Bo"]


def test_the_same_words_are_found_far_away(path):
    filler = " ".join(f"[Thing{n}|{n}] fell." for n in range(2, 300))
    work = OpenLayer(path, f"[the Mill|1] stood. {filler} So the mill burned.")
    assert offered(work, "the mill")[:2] == ["the Mill", "Thing299"]
    assert len(offered(work, "the mill")) == 9


def test_neither_its_own_entity_nor_a_mention_around_it_is_offered(path):
    work = OpenLayer(path, "[Bo|1] met [Ada|2] and [[her|2] dog|3].")
    assert offered(work, "her") == ["Bo"]
