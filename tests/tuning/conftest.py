import sys

import pytest

from anaphora import formats
from anaphora.engines import registry
from anaphora.tuning import ablation, held_out
from tests.tuning import toy


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ANAPHORA_ANALYSES", str(tmp_path_factory.mktemp("analyses")))


@pytest.fixture
def engine(monkeypatch):
    """Make `--engine toy` known, and give the options that choose it."""
    monkeypatch.setattr(registry, "ENGINES", (*registry.ENGINES, "toy"))
    monkeypatch.setattr(registry, "SOURCES", ())  # Its texts hold no people.
    for module in ("sources", "engine"):
        monkeypatch.setitem(sys.modules, f"anaphora.engines.toy.{module}", toy)
    for module in (ablation, held_out):
        monkeypatch.setattr(module, "SAMPLES", 100)
    toy.CALLS.clear()
    return "--engine", "toy", "--lang", "en"


@pytest.fixture
def corpus(tmp_path):
    """Write toy documents, given by seed or in full, to a folder."""

    def write(documents, name="corpus"):
        folder = tmp_path / name
        folder.mkdir()
        for number, document in enumerate(documents):
            annotated = toy.annotated(document) if isinstance(document, int) else document
            formats.write([annotated], "json", folder / f"{number:02}.json")
        return folder

    return write
