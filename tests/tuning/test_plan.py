import pytest

from anaphora.engines import registry
from anaphora.engines.activation.sources import PAPER
from anaphora.model import SettingsError
from anaphora.settings import KnowledgeSource, switch
from anaphora.tuning.plan import behaviours, plan, selected
from tests.tuning.toy import SOURCES


def steps(sources, **limits):
    return [(step.name, step.kind) for step in plan(selected(sources, **limits))]


def test_the_papers_sources_are_searched_in_its_order_and_by_its_methods():
    assert steps(PAPER) == [
        ("Co", "exhaustive"),
        ("H × L × P", "joint"),
        ("Cr", "exhaustive"),
        ("M", "sweep"),
        ("A", "ascent"),
    ]


def test_importance_decides_the_order_and_one_side_may_declare_a_coupling():
    assert [name for name, _ in steps(SOURCES)] == ["Fold", "lock × key", "idle", "reach", "W"]


def test_only_and_skip_take_sources_and_groups():
    assert steps(SOURCES, only=["Fold", "lock"]) == [("Fold", "exhaustive"), ("lock", "exhaustive")]
    assert steps(SOURCES, only=["W"], skip=["W.y", "W.idle"]) == [("W.x", "sweep")]
    with pytest.raises(SettingsError, match="Did you mean 'Fold'"):
        selected(SOURCES, only=["fold"])
    with pytest.raises(SettingsError, match="no knowledge source is left"):
        selected(SOURCES, only=["idle"], skip=["idle"])


def test_a_group_with_too_many_combinations_goes_rule_by_rule():
    rules = [switch(f"G.{n}", "", group="G") for n in range(6)]
    assert steps(rules[:5]) == [("G", "exhaustive")]
    assert steps(rules) == [(rule.name, "exhaustive") for rule in rules]


def test_a_sweep_rises_and_holds_the_current_value():
    memory = next(source for source in PAPER if source.name == "M")
    *sizes, last = behaviours(memory, 17)
    assert last == "unlimited" and sizes == sorted(sizes) and {1, 17, 30, 150} <= set(sizes)


def test_a_range_that_lists_nothing_is_sampled_from_end_to_end():
    source = KnowledgeSource(name="x", help="", baseline=0.0, best=0.3, range=(0, 2))
    assert behaviours(source, 0.3) == [0, 0.25, 0.3, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2]


@pytest.mark.parametrize("name", registry.ENGINES)
def test_every_engine_has_a_plan_of_valid_settings_that_holds_the_start(name):
    catalogue = registry.catalogue(name, "en")
    start = catalogue.settings()
    for step in plan(selected(catalogue.sources)):
        grid = [start] if step.kind == "ascent" else step.grid(start)
        assert start in grid
        assert all(catalogue.settings(changes=settings) == settings for settings in grid)
