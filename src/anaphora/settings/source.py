"""How a knowledge source declares itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from anaphora.model import Document, Mention, SettingsError

Value = bool | int | float | str
Veto = Callable[[Value, Document, Mention, Sequence[Mention]], bool]

_BOOLEANS = {
    **dict.fromkeys(("true", "on", "yes"), True),
    **dict.fromkeys(("false", "off", "no"), False),
}


@dataclass(frozen=True, kw_only=True)
class KnowledgeSource:
    """One thing that can be varied in an engine (Popescu-Belis 2003, section 4).

    A bounded source lists its `behaviours`. An unbounded one gives a numeric `range`, both ends
    included, and may list `behaviours` too, as the values worth trying first.
    """

    name: str
    help: str
    baseline: Value
    """The minimal behaviour."""
    best: Value
    """The a priori best behaviour, which applies unless a preset says otherwise."""
    behaviours: tuple[Value, ...] = ()
    range: tuple[float, float] | None = None
    importance: int = 0
    """Tuning takes the highest first."""
    coupled: tuple[str, ...] = ()
    """The sources that must be searched jointly with this one."""
    group: str = ""
    """The source that this is a component of, such as `Co` for the gender rule."""
    veto: Veto | None = None
    """A user's rule: `veto(behaviour, document, mention, entity's mentions)` forbids the link.

    It is not called at the baseline behaviour.
    """

    def __post_init__(self) -> None:
        if not self.behaviours and self.range is None:
            raise SettingsError(f"{self.name} has no values", "Give it behaviours or a range.")
        self.parse(self.baseline)
        self.parse(self.best)

    @property
    def choices(self) -> str:
        """The valid values, in words."""
        if self.range is None:
            return ", ".join(show(behaviour) for behaviour in self.behaviours)
        kind = "a number" if isinstance(self.best, float) else "a whole number"
        words = [b for b in self.behaviours if isinstance(b, str)]
        return " or ".join([f"{kind} from {show(self.range[0])} to {show(self.range[1])}", *words])

    def parse(self, value: Value) -> Value:
        """The behaviour that `value` names, which may be as typed on a command line."""
        typed = _typed(value) if isinstance(value, str) and value not in self.behaviours else value
        for behaviour in self.behaviours:
            if behaviour == typed and isinstance(behaviour, bool) == isinstance(typed, bool):
                return behaviour
        if self.range and not isinstance(typed, str | bool):
            low, high = self.range
            if isinstance(typed, int | float) and low <= typed <= high:
                if isinstance(self.best, float):
                    return float(typed)
                if float(typed).is_integer():
                    return int(typed)
        raise SettingsError(f"{self.name} cannot be {value!r}", f"Choose {self.choices}.")


def switch(
    name: str, help: str, *, best: bool = True, importance: int = 0, group: str = ""
) -> KnowledgeSource:
    """A rule that is either applied or not."""
    return KnowledgeSource(
        name=name,
        help=help,
        baseline=False,
        best=best,
        behaviours=(False, True),
        importance=importance,
        group=group,
    )


def show(value: Value) -> str:
    """A behaviour as it is typed on a command line."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _typed(text: str) -> Value:
    word = text.strip().lower()
    if word in _BOOLEANS:
        return _BOOLEANS[word]
    try:
        return float(word)
    except ValueError:
        return word
