"""The user's word on which names are one entity's, and which are not."""

import tomllib
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path

from anaphora.lang import DEFAULT
from anaphora.model import InputError
from anaphora.people.names.proper import ProperName, proper_name
from anaphora.store.versions import check_version
from anaphora.text.decoding import read_text

FORMAT_VERSION = 1
_EXAMPLE = 'Write it as: same = [["IBM", "Big Blue"]]'

Groups = Sequence[Sequence[str]]


class Rules:
    """Groups of names that are the `same`, and groups whose names are all `different`.

    A name is matched whatever its case and accents. One with a legal form matches only that form.
    The names of one entity share a label, which is the first of them.
    """

    def __init__(self, same: Groups = (), different: Groups = (), path: Path | None = None) -> None:
        for key, groups in (("same", same), ("different", different)):
            if not (isinstance(groups, list | tuple) and all(map(_is_group, groups))):
                raise InputError(f"{key} must hold lists of two or more names", _EXAMPLE, path)
        self.same, self.different = [*map(list, same)], [*map(list, different)]
        self._labels: dict[tuple[str, str | None], str] = {}
        for group in self.same:
            known = [self._labels[key] for name in group for key in _keys(name) & {*self._labels}]
            label = (known or group)[0]
            self._labels = {k: label if old in known else old for k, old in self._labels.items()}
            self._labels |= {key: label for name in group for key in _keys(name)}
        self.joined = frozenset(self._labels.values())
        """The labels of `same`."""
        self._apart: set[tuple[str, str]] = set()
        for group in self.different:
            for name in group:
                self._labels |= {key: name for key in _keys(name) if key not in self._labels}
            for pair in combinations(group, 2):
                one, other = (self._labels[min(_keys(name), key=str)] for name in pair)
                if one == other:
                    cause = f"{pair[0]!r} and {pair[1]!r} are both the same and different"
                    remedy = "Remove one entry. Case, accents and punctuation do not count."
                    raise InputError(cause, remedy, path)
                self._apart |= {(one, other), (other, one)}

    @classmethod
    def read(cls, path: Path) -> "Rules":
        """The rules in a TOML file with the lists `same` and `different`."""
        try:
            content = tomllib.loads(read_text(path))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"this is not TOML ({error})", _EXAMPLE, path) from None
        check_version(content.pop("format_version", None), FORMAT_VERSION, path)
        if unknown := content.keys() - {"same", "different"}:
            raise InputError(f"unknown key {min(unknown)!r}", "Use same and different.", path)
        return cls(**content, path=path)

    def labels(self, names: Iterable[ProperName]) -> frozenset[str]:
        """The labels of those names that the user has listed."""
        if not (known := self._labels):
            return _NONE
        found = (known.get((n.key, n.legal_form)) or known.get((n.key, None)) for n in names)
        return frozenset(filter(None, found))

    def part(self, ours: frozenset[str], theirs: frozenset[str]) -> bool:
        """Whether bearers of these labels must stay apart."""
        return any((one, other) in self._apart for one in ours for other in theirs)


_NONE: frozenset[str] = frozenset()


def _keys(text: str) -> set[tuple[str, str | None]]:
    """Its bearer may be taken for a person or not."""
    names = (proper_name(text, DEFAULT, personal) for personal in (False, True))
    return {(name.key, name.legal_form) for name in names}


def _is_group(group: object) -> bool:
    return (
        isinstance(group, list | tuple)
        and len(group) > 1
        and all(isinstance(name, str) and name.strip() for name in group)
    )
