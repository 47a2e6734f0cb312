"""Errors that a user can mend, and the one warning class."""

import difflib
import importlib.util
import os
import warnings
from collections.abc import Iterable
from typing import TypeVar

Choice = TypeVar("Choice", bound=str)


class AnaphoraError(Exception):
    """The base of anaphora's errors. It prints as `path:line: cause. Remedy.`

    Those four parts are its attributes; `path` and `line` are None where no file is at fault.
    """

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        path: str | os.PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause, remedy, path, line)
        self.cause = cause
        self.remedy = remedy
        self.path = path
        self.line = line

    def __str__(self) -> str:
        if self.path is None:
            place = "" if self.line is None else f"line {self.line}: "
        else:
            place = f"{self.path}: " if self.line is None else f"{self.path}:{self.line}: "
        return f"{place}{self.cause.rstrip('.')}. {self.remedy}".rstrip()


class InputError(AnaphoraError):
    """A text or file cannot be read, or does not fit the request."""


class LanguageError(InputError):
    """A text is in a language that the model does not read."""


class SettingsError(AnaphoraError):
    """An option, preset or knowledge source has no such name or value."""


class SetupError(AnaphoraError):
    """A pipeline, model or optional dependency is not installed."""


class AnaphoraWarning(UserWarning):
    """The category of anaphora's warnings, such as that a format cannot hold some mention."""


def warn(message: str) -> None:
    """Report through `warnings`, which the command line prints as one line."""
    warnings.warn(message, AnaphoraWarning, stacklevel=3)


def choose(kind: str, value: str, choices: Iterable[Choice]) -> Choice:
    """Return `value` if it is one of `choices`, or refuse and list them."""
    choices = list(choices)
    for choice in choices:
        if choice == value:
            return choice
    close = difflib.get_close_matches(str(value), choices, n=1)
    hint = f"Did you mean {close[0]!r}? " if close else ""
    raise SettingsError(f"unknown {kind} {value!r}", f"{hint}Choose from: {', '.join(choices)}.")


def require_extra(extra: str, *modules: str) -> None:
    """Refuse, with the command that installs it, when an optional dependency is absent."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise SetupError(
                f"this needs {module}, which is not installed",
                f"In anaphora's source folder, run: pip install '.[{extra}]'",
            )
