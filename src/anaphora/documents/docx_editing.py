"""New words in a Word document's runs, as they are or as tracked changes (ECMA-376, 17.13.5)."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import accumulate, count, takewhile
from typing import NamedTuple

from anaphora.documents.archive import Element
from anaphora.documents.docx_xml import (
    attribute_of,
    child,
    name_of,
    named_like,
    shown_branch,
    texts_in,
)
from anaphora.model import warn

AUTHOR = "anaphora"

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_INSERTIONS = ("ins", "moveTo")


class Words(NamedTuple):
    """Text for a run, and the run whose look it takes if it is code."""

    text: str
    model: Element | None = None


class Cut(NamedTuple):
    """New words for the characters `start:end`."""

    start: int
    end: int
    words: list[Words]


def spread(texts: Sequence[Element], cuts: Iterable[Cut]) -> dict[Element, list[Cut]]:
    """Cuts in the text of some `w:t`, end to end, as cuts in each. The first gets the words."""
    starts = [0, *accumulate(len(text.text or "") for text in texts)]
    found: dict[Element, list[Cut]] = defaultdict(list)
    for start, end, words in cuts:
        while start < end:
            number = bisect_right(starts, start) - 1
            base, stop = starts[number], min(end, starts[number + 1])
            found[texts[number]].append(Cut(start - base, stop - base, words))
            start, words = stop, []
    return found


def mirrored(cuts: dict[Element, list[Cut]]) -> dict[Element, list[Cut]]:
    """The same cuts in the copies of a text box that a document keeps for older programs."""
    found: dict[Element, list[Cut]] = {}
    owners = (own for text in cuts for own in text.iterancestors("{*}AlternateContent"))
    for alternatives in dict.fromkeys(owners):
        shown = shown_branch(alternatives)
        assert shown is not None
        whole, own = "", []
        for text in texts_in(shown):
            own += [Cut(len(whole) + a, len(whole) + b, new) for a, b, new in cuts.get(text, ())]
            whole += text.text or ""
        for copy in (list(texts_in(branch)) for branch in alternatives if branch is not shown):
            if "".join(text.text or "" for text in copy) == whole:
                found |= spread(copy, own)
            elif copy:
                warn("a text box has a copy with other words for older programs, which stays.")
    return found


class Editor:
    """Makes cuts in the parts `roots`; if `tracked`, as changes by `AUTHOR`."""

    def __init__(self, roots: Sequence[Element], tracked: bool) -> None:
        self._tracked = tracked
        ids = (attribute_of(e, "id") for root in roots if tracked for e in root.iter("{*}*"))
        taken = {int(id) for id in ids if id.isdecimal() and len(id) < 12}
        self._ids = (str(id) for id in count(1) if id not in taken)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:00Z")

    def edit(self, element: Element, cuts: Sequence[Cut]) -> None:
        """Make cuts, which are in order, in a `w:t`."""
        text, kept = element.text or "", []
        stop = len(text)
        for start, end, words in reversed(cuts):
            kept.append(text[end:stop])
            stop = start
            if self._tracked or any(own.model is not None for own in words):
                self._cut(element, text[start:end], words, "".join(reversed(kept)))
                kept = []
            else:
                kept.append("".join(own.text for own in words))
        element.text = text[:stop] + "".join(reversed(kept))
        element.set(_SPACE, "preserve")
        if self._tracked and not element.text:
            _remove(element)

    def _cut(self, element: Element, old: str, words: list[Words], rest: str) -> None:
        """End a run with `element`, and put after it the old and new words, and then the rest."""
        run = _parent(element)
        if rest:
            element.addnext(_text(element, "t", rest))
        self._split_after(element)
        new = [_run(run if own.model is None else own.model, "t", own.text) for own in words]
        if not self._tracked:
            for own in reversed(new):
                run.addnext(own)
            return
        deletion = self._revision("del", [_run(run, "delText", old)])
        run.addnext(deletion)
        if new:
            deletion.addnext(insertion := self._revision("ins", new))
            # Within another's insertion the words would pass for theirs.
            while _is_inserted(insertion):
                self._split_after(insertion)
                _parent(insertion).addnext(insertion)

    def _revision(self, name: str, runs: list[Element]) -> Element:
        marks = {"id": next(self._ids), "author": AUTHOR, "date": self._date}
        attributes = {named_like(runs[0], key): own for key, own in marks.items()}
        revision = runs[0].makeelement(named_like(runs[0], name), attributes)
        revision.extend(runs)
        return revision

    def _split_after(self, element: Element) -> None:
        """Move what follows an element to a copy of its parent, which follows that."""
        if not (following := list(element.itersiblings())):
            return
        parent = _parent(element)
        copy = parent.makeelement(parent.tag, {str(k): str(v) for k, v in parent.items()})
        copy.extend(deepcopy(own) for own in parent if name_of(own).endswith("Pr"))
        for own in list(copy.iter("{*}*")):
            if name_of(own) == "id":
                _parent(own).remove(own)
            elif attribute_of(own, "id"):
                own.set(named_like(own, "id"), next(self._ids))
        copy.extend(following)
        parent.addnext(copy)


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def _is_inserted(element: Element) -> bool:
    names = takewhile(lambda name: name != "p", map(name_of, element.iterancestors()))
    return any(name in _INSERTIONS for name in names)


def _text(like: Element, name: str, text: str) -> Element:
    element = like.makeelement(named_like(like, name), {_SPACE: "preserve"})
    element.text = text
    return element


def _run(model: Element, name: str, text: str) -> Element:
    """A new run with the look of `model`, but not its record of who changed that."""
    run = model.makeelement(model.tag)
    if (look := child(model, "rPr")) is not None:
        run.append(look := deepcopy(look))
        look[:] = [own for own in look if not attribute_of(own, "author")]
    run.append(_text(model, name, text))
    return run


def _remove(text: Element) -> None:
    """Remove a `w:t`, and its run if that has nothing else."""
    run = _parent(text)
    run.remove(text)
    if all(name_of(own) == "rPr" for own in run):
        _parent(run).remove(run)
