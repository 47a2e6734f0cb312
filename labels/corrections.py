"""A proposal as the labeller sees it, and as a line of corrections leaves it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from anaphora.model import ENTITY_TYPES, Span
from labels.passages import THIRD_PERSON, heads, occurrences, shown
from labels.texts import LabelError

_GROUP = re.compile(r"(\d+(?: \d+)*) ?(?:([=~:])(.+)|([ecfsx?]))")


@dataclass(eq=False)
class Node:
    """A mention of a proposal. Whatever has it as its antecedent moves with it."""

    span: Span
    type: str | None = None
    antecedent: "Node | None" = None
    marked: bool = True
    verdict: str = "kept"
    typed: bool = False
    """Whether the labeller gave the type."""
    loose: bool = False
    """Whether it was added from words that may be only its head."""


def nodes_of(record: dict[str, Any]) -> list[Node]:
    """The mentions of a proposal, in its order."""
    nodes = [
        Node((start, end), type, marked=at != -1) for start, end, at, type in record["mentions"]
    ]
    for node, (_, _, at, _) in zip(nodes, record["mentions"], strict=True):
        node.antecedent = None if at in (None, -1) else nodes[at]
    return nodes


def question(text: str, record: dict[str, Any]) -> str:
    """The passage, with `{number antecedent}` after each mention that is asked about."""
    nodes, marks, openings = nodes_of(record), [], []
    numbers = {nodes[at]: number for number, (at, _) in enumerate(record["asked"], 1)}
    for node, number in reversed(numbers.items()):
        words, note = text[slice(*node.span)], "" if node.marked else " -"
        if link := node.antecedent:
            there = text[slice(*link.span)].split()
            note = " " + " ".join(there[:5]) + "…" * (len(there) > 5)
            if THIRD_PERSON.fullmatch(there[0]) and len(there) == 1:
                note = f" #{numbers[link]}"
        if THIRD_PERSON.fullmatch(words):
            marks.append((node.span[1], f"{{{number}{note}}}"))
        else:
            type = f":{node.type[:3]}" if node.type and not link and words != words.lower() else ""
            marks.append((node.span[1], f"⟩{{{number}{type}{note}}}"))
            openings.append((node.span[0], "⟨"))
    return shown(text, marks + openings)


def corrected(text: str, record: dict[str, Any], answer: str, notes: list[str]) -> dict[str, Any]:
    """The `entities`, `empty` pronouns and `decisions` of a proposal after an answer.

    It is `loose` if a new mention's edges are not known. `notes` gains each phrase that was
    taken for a new mention or a longer one. Raises `LabelError` if the answer does not fit.
    """
    nodes = nodes_of(record)
    asked = {str(number): nodes[at] for number, (at, _) in enumerate(record["asked"], 1)}
    for group in filter(None, map(str.strip, answer.split(";"))):
        if not (match := _GROUP.fullmatch(group)):
            raise LabelError(f"cannot read {group!r}")
        if unknown := {*match[1].split()} - {*asked}:
            raise LabelError(f"there is no item {min(unknown)}")
        chosen, sign, value = [asked[n] for n in match[1].split()], match[2] or match[4], match[3]
        for node in chosen:
            node.verdict = "unclear" if sign == "?" else "corrected"
            if sign == "~":
                node.span = _edges(node, value, text)
            elif sign == ":":
                node.type, node.typed = _type(value), True
            elif sign in "ex":
                for other in (other for other in nodes if other.antecedent is node):
                    other.antecedent = node.antecedent
                node.marked, node.antecedent = False, None
            elif sign != "?":
                _leave_behind(node, [n for n in nodes if n not in asked.values()], text)
                node.marked, node.antecedent = True, None if node is chosen[0] else chosen[0]
        if sign == "=":
            chosen[0].antecedent = asked.get(value) or _meant(value, chosen[0], nodes, text, notes)
            if chosen[0].antecedent in chosen:
                raise LabelError(f"{group!r} links an item to itself")
            chosen[0].antecedent.marked = True
    unmarked = (n.span for n in asked.values() if not n.marked and n.verdict != "unclear")
    doubts = (doubt for _, doubt in record["asked"])
    return {
        "entities": list(_entities(nodes)),
        "loose": any(node.loose for node in nodes),
        "empty": [span for span in unmarked if text[slice(*span)].lower() == "it"],
        "decisions": [[*n.span, n.verdict, d] for n, d in zip(asked.values(), doubts, strict=True)],
    }


def _leave_behind(node: Node, unasked: list[Node], text: str) -> None:
    """Keep in a mention's old entity those unseen ones that repeat its words, not the mention's."""

    def words(of: Node) -> set[str]:
        return {*re.findall(r"\w{4,}", text[slice(*of.span)].lower())}

    chain = [node]
    while (link := chain[-1].antecedent) and link not in chain:
        chain.append(link)
    for other in (other for other in unasked if other.antecedent is node):
        other.antecedent = next((link for link in chain if words(link) & words(other)), node)


def _edges(node: Node, phrase: str, text: str) -> Span:
    for start, end in occurrences(phrase, text):
        if start < node.span[1] and node.span[0] < end:
            return start, end
    raise LabelError(f"{phrase!r} does not touch its item")


def _type(start: str) -> str:
    found = [name for name in ENTITY_TYPES if name.startswith(start)]
    if start == "pla" or len(found) == 1:
        return found[0]
    raise LabelError(f"{start!r} begins none of {', '.join(ENTITY_TYPES)}, or several")


def _meant(phrase: str, node: Node, nodes: list[Node], text: str, notes: list[str]) -> Node:
    """The mention that a phrase heads, at its nearest place before the item, or else a new one."""
    places = [
        span for span in occurrences(phrase.removeprefix("+"), text) if span[1] != node.span[1]
    ]
    if not places:
        raise LabelError(f"{phrase!r} is only the item itself")
    start, end = max((span for span in places if span[0] < node.span[0]), default=places[0])
    around = (n for n in nodes if n.span[0] <= start and end <= n.span[1] and n.marked)
    found = min(around, key=lambda n: n.span[1] - n.span[0], default=None)
    if found and found.span == (start, end):
        return found
    if found and phrase[0] != "+" and heads(text[found.span[0] : start]):
        if found.span[1] > end:
            notes.append(f"{phrase} = {' '.join(text[slice(*found.span)].split())[:60]}")
        return found
    if phrase[0] != "+":
        notes.append(f"{phrase} is NEW, after {text[max(0, start - 20) : start]!r}")
    nodes.append(Node((start, end), loose=phrase[0] != "+"))
    return nodes[-1]


def _entities(nodes: list[Node]) -> Iterator[list]:
    """Each entity as its type and its spans. Mentions with the same edges become one."""
    groups = {node.span: {node.span} for node in nodes if node.marked}
    at = defaultdict(list)
    for node in (node for node in nodes if node.marked):
        at[node.span].append(node)
        if (link := node.antecedent) and link.marked:
            joined = groups[node.span] | groups[link.span]
            groups |= dict.fromkeys(joined, joined)
    for spans in sorted({tuple(sorted(group)) for group in groups.values()}):
        members = [node for span in spans for node in at[span]]
        # A moved mention brings the type of the entity that it left.
        types = [node.type for node in members if node.typed]
        types += [node.type for node in members if node.verdict == "kept"]
        yield [next(filter(None, types), None), list(spans)]
