import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from anaphora.cli.main import main

# The frameworks that we have steps for must send nothing from a test.
os.environ.update(HAYSTACK_TELEMETRY_ENABLED="false", LANGSMITH_TRACING="false")
os.environ.pop("ANAPHORA_MODEL", None)
os.environ["ANAPHORA_NO_CACHE"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and scorer cases, which is no part of the project."""
    path = Path(os.environ.get("ANAPHORA_DATA", Path(__file__).resolve().parents[2] / "shared"))
    if not (path / "corpora").is_dir():
        pytest.skip("the corpora are absent; set ANAPHORA_DATA")
    return path


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `anaphora ...` in this process."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run
