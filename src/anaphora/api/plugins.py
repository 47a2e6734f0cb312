"""A user's own knowledge sources, from a Python file."""

import runpy
import traceback
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from anaphora.model import SettingsError
from anaphora.settings import KnowledgeSource


@dataclass(frozen=True)
class _Veto:
    """A plug-in's rule that travels to a worker as its file and name."""

    path: Path
    name: str

    def __call__(self, *arguments: Any) -> bool:
        veto = _declared(self.path)[self.name].veto
        try:
            return bool(veto and veto(*arguments))
        except Exception as error:
            raise _blame(self.path, error) from error


def load_sources(path: Path) -> list[KnowledgeSource]:
    """Run a file and take every `KnowledgeSource` that it defines at its top level."""
    if not path.is_file():
        raise SettingsError("no such file", "Name a Python file.", path)
    path = path.resolve()
    return [replace(s, veto=_Veto(path, s.name)) for s in _declared(path).values()]


@cache
def _declared(path: Path) -> dict[str, KnowledgeSource]:
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        raise _blame(path, error) from error
    sources = {s.name: s for s in names.values() if isinstance(s, KnowledgeSource)}
    if not sources:
        raise SettingsError(
            "it defines no knowledge source", "Assign an anaphora.KnowledgeSource to a name.", path
        )
    return sources


def _blame(path: Path, error: Exception) -> SettingsError:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    return SettingsError(f"{type(error).__name__}: {error}", "Mend the plug-in.", path, line)
