"""The speeches and the cast list of a play in TEI."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.formats.tei_markup import Element, Markup
from anaphora.model import Turn

_GENDERS = {
    "m": "male",
    "male": "male",
    "1": "male",
    "f": "female",
    "female": "female",
    "2": "female",
}


class Part(NamedTuple):
    """A speaker as the cast list has them."""

    gender: str | None = None
    group: bool = False


def turns_in(markup: Markup) -> Iterator[Turn]:
    """A turn for each `sp`, or several where a `stage` interrupts it.

    The speaker is named as in the cast list that `who` points to, or else as in `speaker`.
    """
    elements = [e for e in markup.elements if e.name in ("sp", "speaker", "stage")]
    reached, names = 0, _names(markup)
    for number, speech in enumerate(elements):
        if speech.name != "sp" or speech.start < reached:
            continue
        reached = speech.end
        stop = bisect_left(elements, speech.end, number + 1, key=lambda element: element.start)
        yield from _turns(markup, speech, elements[number + 1 : stop], names)


def cast_in(markup: Markup) -> dict[str, Part]:
    """What the cast list says of each speaker, by their name."""
    found = {}
    for id, name in _names(markup).items():
        if element := markup.ids.get(id):
            sex = element.attributes.get("sex") or element.attributes.get("gender") or ""
            found[name] = Part(_GENDERS.get(sex.lower()), element.name == "personGrp")
    return found


def _who(speech: Element) -> list[str]:
    return [pointer.rpartition("#")[2] for pointer in speech.attributes.get("who", "").split()]


def _names(markup: Markup) -> dict[str, str]:
    """A name for each id that speaks. The second *Servant* is *Servant 2*."""
    names, seen = {}, Counter[str]()
    speeches = (element for element in markup.elements if element.name == "sp")
    for id in dict.fromkeys(id for speech in speeches for id in _who(speech)):
        name = _name_of(markup, id)
        seen[name] += 1
        names[id] = f"{name} {seen[name]}" if seen[name] > 1 else name
    return names


def _turns(
    markup: Markup, speech: Element, inner: list[Element], names: dict[str, str]
) -> Iterator[Turn]:
    start, end = markup.span_of(speech)
    label = next((element for element in inner if element.name == "speaker"), None)
    written = _words(markup, label).rstrip(".:, ") if label else ""
    who = _who(speech)
    listed = " & ".join(names[id] for id in who)
    known = len(who) == 1 and who[0] in markup.ids
    speaker = listed if known else written or listed
    if not speaker or start >= end:
        return
    body = label.end if label else start
    stages = [markup.span_of(e) for e in inner if e.name == "stage" and e.start >= body]
    position, turn = body, Turn(start, body, speaker, body=body)
    for stop, resumed in [*stages, (end, end)]:
        piece = markup.text[position:stop]
        if any(map(str.isalnum, piece)):
            first, last = stop - len(piece.lstrip()), position + len(piece.rstrip())
            if position == body:
                turn = turn._replace(end=last, body=first)
            else:
                yield from [turn] * (turn.start < turn.end)
                turn = Turn(first, last, speaker)
        position = max(position, resumed)
    yield from [turn] * (turn.start < turn.end)


def _name_of(markup: Markup, id: str) -> str:
    element = markup.ids.get(id)
    if element and element.name == "castItem":
        roles = (e for e in markup.elements if e.name == "role" and e.start >= element.start)
        element = next((role for role in roles if role.end <= element.end), element)
    name = element and (" ".join(element.person.split()) or _words(markup, element).rstrip(".,"))
    return name or id.replace("_", " ").title()


def _words(markup: Markup, element: Element) -> str:
    return " ".join(markup.text[element.start : element.end].split())
