"""Each character with all of their mentions."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from anaphora.cast.book import Book
from anaphora.cast.profile import Profile
from anaphora.formats.tei_drama import Part
from anaphora.model import Annotated, Annotation, Character, Entity, Mention, Quotation, warn
from anaphora.people.figures import Figure, Merge
from anaphora.people.names.census import gender_of
from anaphora.people.names.given_names import GENDERS
from anaphora.people.stage import read_story
from anaphora.people.story import Story
from anaphora.text.detection import language_of
from anaphora.text.pronouns import pronoun
from anaphora.text.segmentation import segment
from anaphora.text.spelling import folded

LONGEST_PASSAGE = 10
"""Sentences. A longer paragraph counts as several when characters appear together."""

_PLAIN = {"personal", "possessive"}
_GENDERS = {feature: word for word, feature in GENDERS.items()}


@dataclass(frozen=True)
class Role:
    """A character as the book has them."""

    name: str
    aliases: tuple[str, ...]
    gender: str | None
    pronouns: tuple[tuple[str, int], ...]
    """The third-person pronouns that show a gender, with their counts."""
    mentions: tuple[Mention, ...]
    first: Mention
    """Where they are first named."""
    entity: str = ""
    """The id of their entity in the result."""
    profile: Profile | None = field(default=None, repr=False)
    """What they do, have and say, if profiles were asked for."""
    group: bool = False
    """Whether they are several people, such as *the children*."""
    merges: tuple[Merge, ...] = field(default=(), repr=False)
    """Why their names were joined, and which other names nearly were."""

    @property
    def unsure(self) -> bool:
        """Whether one of their `merges` deserves a look."""
        return any(merge.unsure for merge in self.merges)


@dataclass(frozen=True)
class Cast:
    """A book's characters, the most mentioned first, and then its groups."""

    book: Book
    roles: tuple[Role, ...]
    quotations: tuple[Quotation, ...] = ()

    def meetings(self) -> Counter[tuple[int, int]]:
        """For each pair of ranks in `roles`, the paragraphs that mention both."""
        document = self.book.document
        starts = [
            document.tokens[document.sentences[number][0]].start
            for first, stop in document.paragraphs or [(0, len(document.sentences))]
            for number in range(first, stop, LONGEST_PASSAGE)
        ]
        present: dict[int, set[int]] = defaultdict(set)
        for rank, role in enumerate(self.roles):
            for mention in role.mentions:
                present[bisect_right(starts, mention.start)].add(rank)
        return Counter(p for ranks in present.values() for p in combinations(sorted(ranks), 2))


def find_cast(
    book: Book, annotated: Annotated, listed: Sequence[Character] = (), story: Story | None = None
) -> Cast:
    """Return the characters and quotations within a book's story.

    Args:
        book: Its chapters, and what is left out.
        annotated: Its document, with the resolved entities.
        listed: People known to be in it. One who is never named draws a warning.
        story: The result's own. Without it, who is who is settled anew.
    """
    language = language_of(annotated.document)
    document = segment(annotated.document, language)
    within = Annotation(tuple(_within(annotated.annotation, book)))
    story = story or read_story(Annotated(document, within), listed)
    roles = [role for figure in story.figures if (role := _role(figure, book, language))]
    roles.sort(key=lambda role: (role.group, -len(role.mentions), role.first.start))
    names = {role.name for role in roles}
    if absent := [c.name for c in listed if c.name not in names and not c.excluded]:
        warn(f"{book.title} never names these listed characters: {', '.join(absent)}.")
    quotations = tuple(q for q in story.quotations if book.in_story(q.start))
    return Cast(replace(book, document=document), tuple(roles), quotations)


def _within(annotation: Annotation, book: Book) -> Iterator[Entity]:
    for entity in annotation:
        if mentions := tuple(m for m in entity.mentions if book.in_story(m.start)):
            yield replace(entity, mentions=mentions)


def _role(figure: Figure, book: Book, language: str) -> Role | None:
    """A character with their mentions in the story, if they have any there."""
    entity = next(_within(Annotation((figure.entity,)), book), None)
    if not entity:
        return None
    mentions, part = entity.mentions, book.parts.get(figure.name, Part())
    gender = GENDERS.get(part.gender or "") or figure.gender
    first = figure.first
    if first not in mentions:
        first = next((m for m in mentions if m.form == "name"), mentions[0])
    shown = [(folded(m.text).lstrip("-"), gender_of(m, language)) for m in mentions]
    votes = Counter(found for _, found in shown if found in _GENDERS)
    gender = gender or max(votes, key=votes.__getitem__, default=None)
    fitting = (form for form, found in shown if found and gender in (found, None))
    entries = ((form, pronoun(form, language)) for form in fitting)
    pronouns = Counter(form for form, entry in entries if entry and entry.kinds & _PLAIN)
    word = _GENDERS.get(gender or "")
    counts = tuple(pronouns.most_common())
    role = Role(figure.name, figure.aliases, word, counts, mentions, first, entity.id)
    return replace(role, group=figure.group or part.group, merges=figure.merges)
