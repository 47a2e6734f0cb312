import json
from pathlib import Path

from anaphora.engines import registry
from benchmarks.sources import reference


def test_it_lists_every_engine_and_source(cli):
    lines = cli("sources").out.splitlines()
    for engine in registry.ENGINES:
        assert f"# {engine}" in lines
        assert {source.name for source in registry.catalogue(engine, "en").sources} <= set(lines)


def test_json_gives_the_values_of_each_preset(cli):
    record = json.loads(cli("sources", "--engine", "activation", "--json").out)
    [(engine, sources)] = record["engines"].items()
    heuristic = next(source for source in sources if source["name"] == "H")
    assert (record["format_version"], engine, heuristic["coupled"]) == (1, "activation", ["L", "P"])
    assert (heuristic["presets"]["paper"], heuristic["presets"]["baseline"]) == (0.8, "always")


def test_a_plugin_adds_its_sources(cli, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "import anaphora\n"
        "mine = anaphora.KnowledgeSource(name='mine', help='My rule.', baseline=0, best=1,"
        " behaviours=(0, 1))"
    )
    assert "mine\n  My rule.\n  Values: 0, 1\n" in cli("sources", "--plugin", path).out


def test_an_unknown_engine_or_language_lists_the_choices(cli):
    engine, language = cli("sources", "--engine", "activatio"), cli("sources", "--lang", "fi")
    assert engine.status == 1 and "Did you mean 'activation'?" in engine.err
    assert language.status == 1 and "en, es, fr" in language.err


def test_the_reference_page_is_up_to_date():
    page = (Path(__file__).parents[2] / "docs" / "sources.md").read_text("utf-8")
    assert reference() in page, "run: python -m benchmarks sources"
