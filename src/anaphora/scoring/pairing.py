"""The documents of a key and a response side by side, with all that is amiss reported."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from anaphora.model import Annotated, Annotation, InputError, warn
from anaphora.scoring.alignment import Alignment, align
from anaphora.scoring.conditions import Conditions
from anaphora.scoring.matching import Located
from anaphora.scoring.offsets import MismatchError, text_identity
from anaphora.text.terminal import first_few, one_line

Unpaired = Literal["refuse", "empty", "skip"]
"""What becomes of a key document without a response. Unless refused, an extra one is skipped."""

_MOST_WARNINGS = 10


class NamedDocuments(NamedTuple):
    """Documents, and the name by which messages call their file or folder."""

    name: str
    documents: Iterable[Annotated]


def _listed(documents: list[Annotated]) -> str:
    return first_few([repr(annotated.document.id) for annotated in documents])


def pair_documents(
    key: NamedDocuments, response: NamedDocuments, unpaired: Unpaired = "refuse"
) -> Iterator[tuple[Annotated, Annotated]]:
    """Pair documents by id, and then by text. Files in the same order are read as a stream."""
    responses = iter(response.documents)
    waiting: dict[str, deque[Annotated]] = {}
    missing = []
    paired = 0
    for ours in key.documents:
        while not waiting.get(ours.document.id) and (theirs := next(responses, None)):
            waiting.setdefault(theirs.document.id, deque()).append(theirs)
        if found := waiting.get(ours.document.id):
            paired += 1
            yield ours, found.popleft()
        else:
            missing.append(ours)
    extra = [*(theirs for found in waiting.values() for theirs in found), *responses]
    if not paired and not missing:
        raise InputError("this holds no document", "Name an annotated file or folder.", key.name)
    if not paired and len(missing) == len(extra) == 1 and unpaired == "refuse":
        # Formats without ids name a document after its file; the texts are checked later.
        yield missing[0], extra[0]
        return
    renamed, missing, extra = _pair_by_text(missing, extra)
    if renamed:
        ours, theirs = renamed[0]
        warn(
            f"{response.name}: paired {len(renamed)} by their text, as the ids differ: the key's "
            f"{ours.document.id!r} is {theirs.document.id!r} there."
        )
    _report_unpaired(missing, extra, key.name, response.name, unpaired)
    yield from renamed
    if unpaired == "empty":
        yield from ((ours, Annotated(ours.document, Annotation())) for ours in missing)


def _pair_by_text(
    missing: list[Annotated], extra: list[Annotated]
) -> tuple[list[tuple[Annotated, Annotated]], list[Annotated], list[Annotated]]:
    if not missing or not extra:
        return [], missing, extra
    by_text: dict[str, deque[Annotated]] = {}
    for theirs in extra:
        by_text.setdefault(text_identity(theirs.document.text), deque()).append(theirs)
    pairs, left = [], []
    for ours in missing:
        if found := by_text.get(text_identity(ours.document.text)):
            pairs.append((ours, found.popleft()))
        else:
            left.append(ours)
    return pairs, left, [theirs for found in by_text.values() for theirs in found]


def _report_unpaired(
    missing: list[Annotated], extra: list[Annotated], key: str, response: str, unpaired: Unpaired
) -> None:
    faults = []
    if missing:
        outcome = "scored as empty" if unpaired == "empty" else "left out"
        faults.append((f"missing document {_listed(missing)}, which {key} has", outcome))
    if extra:
        faults.append((f"extra document {_listed(extra)}, which {key} lacks", "left out"))
    if faults and unpaired == "refuse":
        cause = "; ".join(fault for fault, _ in faults)
        raise MismatchError(cause, "Score the same documents, or pass --allow-missing.", response)
    for fault, outcome in faults:
        warn(f"{response}: {fault}: {outcome}.")


@dataclass
class Checker:
    """Reports what scoring settled on its own. The tenth warning is the last that is spelt out."""

    strict: bool = False
    warnings: int = 0

    def warn(self, message: str) -> None:
        """Warn, within the limit."""
        self.warnings += 1
        if self.warnings <= _MOST_WARNINGS:
            warn(message)

    def check_duplicates(self, located: Located, name: str) -> None:
        """Name each span that stands in two entities, or refuse it."""
        document = located.frame.document
        reported = set()
        for mention, kept, dropped in located.side.duplicates:
            if (mention, dropped.id) in reported:
                continue
            reported.add((mention, dropped.id))
            span = one_line(document.text[mention.start : mention.end], 60)
            fault = (
                f'in {document.id}, the span "{span}" '
                f"(characters {mention.start} to {mention.end}) is in two entities, "
                f"{kept.id} and {dropped.id}"
            )
            if self.strict:
                raise InputError(fault, "Keep it in one, or leave out --strict.", name)
            self.warn(f"{name}: {fault}; it counts for {kept.id}.")

    def close(self) -> None:
        """Say how many warnings were held back."""
        if self.warnings > _MOST_WARNINGS:
            warn(f"{self.warnings - _MOST_WARNINGS} more such warnings are not shown.")


def align_corpora(
    key: NamedDocuments,
    response: NamedDocuments,
    conditions: Conditions,
    *,
    unpaired: Unpaired = "refuse",
    strict: bool = False,
) -> Iterator[Alignment]:
    """Pair the documents of a key and a response, and align their mentions.

    What is amiss is warned of, so that a score of zero from the wrong file is never silent.

    Args:
        key: The right annotations.
        response: A system's, in any order.
        conditions: How mentions are filtered and matched.
        unpaired: What becomes of a document that only one side has.
        strict: Refuse a span that is in two entities.

    Yields:
        An alignment for each document of the key.

    Raises:
        InputError: If the documents or their texts differ more than is allowed.
    """
    checker = Checker(strict)
    in_key = in_response = shared = False
    for ours, theirs in pair_documents(key, response, unpaired):
        try:
            alignment = align(ours, theirs, conditions)
        except MismatchError as error:
            raise MismatchError(error.cause, error.remedy, response.name) from None
        if mismatch := alignment.response.frame.mismatch:
            checker.warn(f"{response.name}: {mismatch}; scored all the same.")
        checker.check_duplicates(alignment.key, key.name)
        checker.check_duplicates(alignment.response, response.name)
        in_key |= bool(alignment.key.side.mentions)
        in_response |= bool(alignment.response.side.mentions)
        shared |= bool(alignment.pairs)
        yield alignment
    checker.close()
    for corpus, found in ((key, in_key), (response, in_response)):
        if not found:
            counted = "mention" if conditions.singletons else "entity of two mentions or more"
            warn(f"{corpus.name} marks no {counted}. Check that it is the annotated file.")
    if in_key and in_response and not shared:
        warn(f"no mention of {response.name} matches one of {key.name}. Check its offsets.")


def side_by_side(
    a: Iterable[Alignment], b: Iterable[Alignment]
) -> Iterator[tuple[Alignment, Alignment]]:
    """Two responses' alignments with each document of one key, which may come in other orders."""

    def name(alignment: Alignment) -> tuple[str, str]:
        return alignment.key.frame.key.id, alignment.key.frame.key.text

    others = iter(b)
    waiting: defaultdict[tuple[str, str], deque[Alignment]] = defaultdict(deque)
    for one in a:
        while not waiting[name(one)]:
            other = next(others)
            waiting[name(other)].append(other)
        yield one, waiting[name(one)].popleft()
    # What is amiss with a response is reported when it ends.
    deque(others, maxlen=0)
