"""`anaphora errors KEY A B`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.scoring import Conditions
from anaphora.scoring.alignment import align
from anaphora.scoring.contrast import Contrast
from tests.scoring.marking import marked, printed, save

KEY = "[1 Ada] met [2 Tom] . [1 She] paid [2 him] . It rained on [3 the mill] and [3 it] leaked ."
A = "[1 Ada] met [2 Tom] . [1 She] paid [1 him] . It rained on [3 the mill] and it leaked ."
B = "[1 Ada] met [2 Tom] . She paid [2 him] . [2 It] rained on [3 the mill] and it leaked ."
OTHER = "[1 Bob] sang and [1 he] danced ."


@pytest.fixture
def files(tmp_path):
    return (
        save(tmp_path / "key.json", KEY, OTHER),
        save(tmp_path / "a.json", A, OTHER),
        save(tmp_path / "b.json", ("d2", OTHER), ("d1", B)),
    )


def gist(side):
    return [(error["mentions"][-1]["text"], error["kind"]) for error in side["errors"]]


def test_it_lists_each_mention_that_only_one_gets_right_once(cli, files):
    result = printed(cli("errors", *files, "--json"))
    assert gist(result["only_a"]) == [("She", "missed_link"), ("It", "wrong_link")]
    assert gist(result["only_b"]) == [("him", "missed_link")]
    (error,) = result["only_b"]["errors"]
    assert (error["detail"], error["instead"]["text"]) == ("A links it elsewhere", "She")


def test_it_counts_the_pronouns_that_only_one_links_as_the_paper_does(cli, files):
    result = printed(cli("errors", *files, "--json"))
    assert result["only_a"]["linked_pronouns"] == {"with_antecedent": 1, "without_antecedent": 0}
    assert result["only_b"]["linked_pronouns"] == {"with_antecedent": 0, "without_antecedent": 1}


def test_the_text_shows_the_mentions_in_context(cli, files):
    out = cli("errors", *files).out
    assert "Only B is right. A's missed links: pronoun (1)" in out
    assert "Ada met [Tom] . She paid [him]" in out
    assert cli("errors", *files[:2], files[1]).out.count("is right: nowhere.") == 2


def test_a_filter_does_not_make_the_other_system_right(cli, files):
    result = printed(cli("errors", *files, "--json", "--kind", "missed_mention"))
    # Both miss "it", so it is no difference.
    assert (gist(result["only_a"]), gist(result["only_b"])) == ([("She", "missed_mention")], [])
    assert "Choose from" in cli("errors", *files, "--kind", "split_entity").err


def test_spans_that_match_one_key_mention_are_one_mention(cli, tmp_path):
    sources = (
        "[1 Ada] saw [2 the old mill] .",
        "[1 Ada] saw [1 the old mill] .",
        "[1 Ada] saw the [1 old mill] .",
    )
    files = [save(tmp_path / f"{n}.json", source) for n, source in enumerate(sources)]
    result = printed(cli("errors", *files, "--json", "--match", "partial"))
    assert gist(result["only_a"]) == gist(result["only_b"]) == []


def test_the_second_response_is_checked_to_its_end_and_never_overwritten(cli, files, tmp_path):
    extra = save(tmp_path / "extra.json", B, OTHER, "[1 Eve] left .")
    assert "extra document 'd3'" in cli("errors", *files[:2], extra).err
    assert cli("errors", *files, "-o", files[2]).status == 1


labels = st.lists(st.sampled_from([None, 1, 2, 3]), min_size=6, max_size=6)


@given(labels, labels, labels)
def test_swapping_the_systems_swaps_the_lists_and_the_key_is_never_wrong(key, a, b):
    def contrast(*systems):
        sources = (" ".join(f"[{n} he]" if n else "he" for n in own) for own in (key, *systems))
        ours, *theirs = map(marked, sources)
        pair = tuple(align(ours, response, Conditions()) for response in theirs)
        only = Contrast.of([pair], Conditions()).only
        return [[e.at for g in only[name].groups.values() for _, e in g] for name in "AB"]

    assert contrast(a, b) == contrast(b, a)[::-1]
    right, wrong = contrast(key, b)
    assert not wrong
    assert bool(right) == (
        [n and key.index(n) + 1 for n in key] != [n and b.index(n) + 1 for n in b]
    )
