import subprocess
import sys

import pytest

from tests.scoring.marking import printed, save

KEY = "[1 Ada] met [2 Tom] . [1 She] gave [2 him] [3 [1 her] book] . [2 He] read [3 it] ."
RESPONSE = "[1 Ada] met [2 Tom] . [1 She] gave [1 him] [3 her book] . [4 He] read [3 it] ."
OTHER = "[1 Bob] sang and [1 he] danced ."


@pytest.fixture
def key(tmp_path):
    return save(tmp_path / "key.json", KEY, OTHER)


@pytest.fixture
def response(tmp_path):
    return save(tmp_path / "response.json", RESPONSE, OTHER)


def refused(outcome, *words):
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.count("\n") == 1
    assert [word for word in words if word not in outcome.err] == []


def test_json_holds_every_measure_and_the_signature(cli, key, response):
    result = printed(cli("score", key, response, "--json"))
    assert " ".join(result["measures"]) == (
        "muc bcub ceafm ceafe blanc lea mor zero kappa core information mentions weak_pronoun "
        "strict_pronoun pronoun_chains"
    )
    assert result["measures"]["muc"] == pytest.approx({"recall": 0.5, "precision": 0.75, "f1": 0.6})
    assert list(result["measures"]["kappa"]) == ["value"]
    three = [result["measures"][name]["f1"] for name in ("muc", "bcub", "ceafe")]
    assert result["conll"] == pytest.approx(sum(three) / 3)
    assert result["signature"].startswith("match:exact|singletons:yes|beta:1|")
    assert result["undefined"] == {"zero": ["recall", "precision"]}


def test_options_change_the_scores_and_the_signature(cli, key, response):
    options = "--beta", "2", "--match", "head", "--no-singletons"
    result = printed(cli("score", key, response, "--json", *options))
    assert result["signature"].startswith("match:head|singletons:no|beta:2|")
    assert result["measures"]["muc"]["f1"] == pytest.approx(5 * 0.5 * 0.75 / (4 * 0.75 + 0.5))
    assert result["measures"]["mentions"]["recall"] == 0.7


def test_tables_by_document_and_by_class(cli, key, response):
    tables = "--per-document", "--per-class"
    result = printed(cli("score", key, response, "--json", *tables))
    assert [(d["id"], d["conll"] == 1) for d in result["documents"]] == [
        ("d1", False),
        ("d2", True),
    ]
    pronouns = result["classes"]["pronoun"]
    assert (pronouns["key"], pronouns["response"], pronouns["linked"]["recall"]) == (6, 5, 0.5)
    rows = [line.split() for line in cli("score", key, response, *tables).out.splitlines()]
    assert ["d2", *["100.00"] * 8] in rows
    assert ["MUC", "50.00", "75.00", "60.00"] in rows
    assert ["Zero", "score", "*0.00", "*0.00", "0.00"] in rows


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonlines", "muc", "tei", "sacr", "brat"])
def test_the_response_may_be_in_any_format(cli, tmp_path, key, response, format):
    other = save(tmp_path / "other", RESPONSE, OTHER, format=format)
    assert cli("score", key, other).out == cli("score", key, response).out != ""


def test_blanc_follows_the_scorer_of_the_keys_format(cli, tmp_path):
    found = {}
    for format in ("conll", "conllu"):
        key = save(tmp_path / f"key.{format}", "[1 a] [1 b] [1 c]", format=format)
        response = save(tmp_path / f"response.{format}", "[1 a] [1 b] [2 c]", format=format)
        result = printed(cli("score", key, response, "--json"))
        found[format] = result["measures"]["blanc"]["f1"], "blanc:key" in result["signature"]
    assert found == {"conll": (0.5, True), "conllu": (0.25, False)}


def test_documents_pair_by_id_in_any_order(cli, tmp_path, key):
    outcome = cli("score", key, save(tmp_path / "r.json", ("d2", OTHER), ("d1", KEY)), "--json")
    assert (printed(outcome)["conll"], outcome.err) == (1, "")


def test_renamed_documents_pair_by_text_with_a_warning(cli, tmp_path, key):
    outcome = cli("score", key, save(tmp_path / "r.json", ("x", OTHER), ("y", KEY)), "--json")
    assert printed(outcome)["conll"] == 1
    assert "ids differ" in outcome.err


def test_a_missing_document_fails_unless_allowed(cli, tmp_path, key):
    short = save(tmp_path / "short.json", KEY)
    refused(cli("score", key, short), "short.json", "missing document 'd2'", "--allow-missing")
    outcome = cli("score", key, short, "--allow-missing", "--json")
    assert printed(outcome)["measures"]["mentions"]["recall"] == 0.8
    assert "scored as empty" in outcome.err


def test_an_extra_document_fails_unless_allowed(cli, tmp_path, key):
    long = save(tmp_path / "long.json", KEY, OTHER, OTHER)
    refused(cli("score", key, long), "extra document 'd3'")
    assert printed(cli("score", key, long, "--allow-missing", "--json"))["conll"] == 1


def test_differing_text_fails_unless_allowed(cli, tmp_path, key):
    changed = save(tmp_path / "changed.json", KEY, OTHER.replace("sang", "hummed"))
    refused(cli("score", key, changed), "changed.json", "d2", "▶sang", "▶hummed")
    outcome = cli("score", key, changed, "--allow-text-mismatch", "--json")
    assert printed(outcome)["conll"] == 1
    assert "▶hummed" in outcome.err


def test_a_span_in_two_entities_is_named_or_refused(cli, tmp_path, key):
    twice = save(tmp_path / "twice.json", KEY, OTHER.replace("[1 he]", "[7 [1 he]]"))
    outcome = cli("score", key, twice, "--json")
    assert printed(outcome)["conll"] == 1
    assert '"he"' in outcome.err
    refused(cli("score", key, twice, "--strict"), "twice.json", '"he"', "1 and 7")
    refused(cli("score", twice, key, "--strict"), "twice.json")


def test_a_wrong_file_never_scores_a_silent_zero(cli, tmp_path):
    key = save(tmp_path / "key.json", OTHER)
    text = tmp_path / "plain.txt"
    text.write_text("Bob sang and he danced .")
    refused(cli("score", key, text), "plain.txt", "plain text")
    refused(cli("score", text, key), "plain.txt", "plain text")
    text.write_text("")
    refused(cli("score", key, text), "missing document")
    refused(cli("score", text, key), "no document")
    refused(cli("score", key, tmp_path / "absent"), "absent", "no such file")
    bare = save(tmp_path / "bare.json", "Bob sang and he danced .")
    assert "marks no mention" in cli("score", key, bare).err
    shifted = save(tmp_path / "shifted.json", "Bob [1 sang] and he [1 danced] .")
    assert "no mention of" in cli("score", key, shifted).err


def test_bad_option_values_get_one_line(cli, key):
    refused(cli("score", key, key, "--match", "heads"), "Did you mean 'head'")
    refused(cli("score", key, key, "--beta", "0"), "beta")
    refused(cli("errors", key, key, "--kind", "lost"), "missed_link")
    refused(cli("agree", key), "two annotations")


def test_score_reads_standard_input_and_loads_no_heavy_library(tmp_path):
    key = save(tmp_path / "key", KEY, OTHER, format="conll")
    response = save(tmp_path / "response", RESPONSE, OTHER, format="conll")
    program = (
        "import sys; from anaphora.cli.main import main; status = main(sys.argv[1:]);"
        "sys.exit(status or ' '.join({'numpy', 'scipy', 'spacy'} & set(sys.modules)) or 0)"
    )
    command = [sys.executable, "-c", program, "score", key, "-"]
    done = subprocess.run(command, input=response.read_bytes(), capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"60.00" in done.stdout


def test_compare_finds_a_steady_gain(cli, tmp_path):
    key = save(tmp_path / "key.json", *[KEY] * 12)
    a = save(tmp_path / "a.json", *[RESPONSE] * 10, KEY, KEY)
    result = printed(cli("compare", key, a, key, "--json", "--samples", 300))
    conll = result["measures"]["conll"]
    assert (result["verdict"], conll["significant"], conll["b"]) == ("better", True, 1)
    assert 0 < conll["interval"][0] < conll["difference"] < conll["interval"][1]
    assert "A is better than B" in cli("compare", key, key, a, "--samples", 100).out
    assert printed(cli("compare", key, a, key, "--json", "--samples", 300)) == result


def test_identical_systems_never_differ(cli, tmp_path):
    key = save(tmp_path / "key.json", *[KEY] * 8)
    a = save(tmp_path / "a.json", *[RESPONSE, KEY] * 4)
    result = printed(cli("compare", key, a, a, "--json"))
    found = {(m["p"], *m["interval"], m["significant"]) for m in result["measures"].values()}
    assert (result["verdict"], found) == ("same", {(1, 0, 0, False)})


def test_gains_and_losses_that_cancel_are_not_significant(cli, tmp_path):
    key = save(tmp_path / "key.json", *[KEY] * 11)
    a = save(tmp_path / "a.json", *[RESPONSE] * 6, *[KEY] * 5)
    b = save(tmp_path / "b.json", *[KEY] * 6, *[RESPONSE] * 5)
    assert printed(cli("compare", key, a, b, "--json"))["measures"]["conll"]["p"] > 0.5


def test_one_document_is_no_evidence_and_measures_can_disagree(cli, tmp_path):
    key = save(tmp_path / "key.json", "[1 a] [1 b] [1 c] [2 d] [2 e] [3 f]")
    joined = save(tmp_path / "a.json", "[1 a] [1 b] [1 c] [1 d] [1 e] [1 f]")
    apart = save(tmp_path / "b.json", "[1 a] [2 b] [3 c] [4 d] [5 e] [6 f]")
    outcome = cli("compare", key, joined, apart)
    assert "No difference is significant" in outcome.out
    assert "do not move together" in outcome.out
    assert "Higher in A: MUC, C (core entity)" in outcome.out
    assert "needs 6 documents" in outcome.err


def test_agree_scores_every_pair_and_averages(cli, key, response):
    result = printed(cli("agree", key, response, key, "--json"))
    assert [pair["measures"]["muc"]["f1"] for pair in result["pairs"]] == pytest.approx(
        [0.6, 1, 0.6]
    )
    assert result["mean"]["muc"] == pytest.approx(2.2 / 3)
    assert "Mean" in cli("agree", key, response, key).out


def test_agree_leaves_out_what_one_annotator_has_not_done(cli, tmp_path, key):
    short = save(tmp_path / "short.json", KEY)
    refused(cli("agree", key, short), "missing document")
    assert printed(cli("agree", key, short, "--allow-missing", "--json"))["mean"]["kappa"] == 1


def test_stats_give_the_papers_table(cli, key):
    result = printed(cli("stats", key, "--json"))
    names = "documents tokens words mentions noun_phrases pronouns entities singletons"
    assert [result[name] for name in names.split()] == [2, 20, 16, 10, 4, 6, 4, 0]
    last = cli("stats", key, "--per-document").out.splitlines()[-1]
    assert " ".join(last.split()) == "Total 2 20 16 10 4 (40%) 6 (60%) 4 0 2.50"
