"""WordNet's noun synsets, each with an entity type and a sex."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

# A synset takes the type of the nearest of these above it, else that of its lexicographer file.
TYPE_ROOTS = {
    "person": "person.n.01 people.n.01 spiritual_being.n.01 kin.n.02 family.n.01 homo.n.02"
    " imaginary_being.n.01 crowd.n.01 audience.n.01 couple.n.01 couple.n.02 ethnic_group.n.01"
    " operator.n.02 work_force.n.01",
    "organization": "social_group.n.01",
    "place": "location.n.01 building.n.01 housing.n.01 area.n.05 way.n.06 facility.n.01"
    " establishment.n.04 building_complex.n.01 geological_formation.n.01 body_of_water.n.01"
    " land.n.04 land.n.02 celestial_body.n.01 workplace.n.01 state.n.04 bridge.n.01"
    " defensive_structure.n.01 forest.n.01 universe.n.01 floor.n.02 stadium.n.01 tower.n.01",
    "animal": "animal.n.01",
    "plant": "plant.n.02 plant_part.n.01 fungus.n.01 vegetation.n.01",
    "substance": "substance.n.01 substance.n.07 drug.n.01 fluid.n.01",
    "object": "publication.n.01 body_part.n.01",
    "event": "social_gathering.n.01 meeting.n.01",
}
FILE_TYPES = {
    4: "event",
    6: "object",
    8: "object",
    11: "event",
    13: "substance",
    15: "place",
    17: "object",
    18: "person",
    27: "substance",
    28: "time",
}
SEX_ROOTS = {
    "Fem": "female.n.02 mother.n.01 wife.n.01 female_offspring.n.01 female_sibling.n.01"
    " female_aristocrat.n.01 goddess.n.01",
    "Masc": "male.n.02 father.n.01 husband.n.01 male_offspring.n.01 male_sibling.n.01"
    " male_aristocrat.n.01",
}
_OPENING = r"(\([^)]*\) )?((?!(?:of|who|that|for|with|in|or|and|to|by) )[\w-]+ ){0,3}"
_SEX_GLOSSES = {
    "Fem": re.compile(
        _OPENING + r"(woman|female|girl|wife|mother|sister|daughter|lady|widow|nun)( |;|$)"
    ),
    # WordNet's "a man who" often means anyone, so it is trusted only for words in -man.
    "Masc": re.compile(_OPENING + r"(male|boy|husband|father|brother|son|nobleman|monk)( |;|$)"),
}
_EITHER = re.compile(r"\b(man|male|boy|husband|father|son|brother) or|or (man|male|boy|husband)\b")


@dataclass
class Synset:
    offset: str
    file: int
    words: list[str]
    parent_offsets: list[str]
    instance: bool
    gloss: str
    name: str = ""
    parents: list["Synset"] = field(default_factory=list, repr=False)
    counts: Counter[str] = field(default_factory=Counter)
    """How often each lemma was tagged with this sense."""

    @cached_property
    def lineage(self) -> list["Synset"]:
        """Itself and all above it, nearest first."""
        queue = [self]
        for synset in queue:
            queue += synset.parents
        return queue

    @cached_property
    def type(self) -> str:
        return self._nearest(TYPE_ROOTS) or FILE_TYPES.get(self.file, "abstract")

    @cached_property
    def gender(self) -> str:
        if self.type != "person" or _EITHER.search(re.split(";| of | who ", self.gloss)[0]):
            return ""
        said = (sex for sex, pattern in _SEX_GLOSSES.items() if pattern.match(self.gloss))
        return self._nearest(SEX_ROOTS) or next(said, "")

    def _nearest(self, roots: dict[str, str]) -> str | None:
        for synset in self.lineage:
            for value, names in roots.items():
                if f" {synset.name} " in f" {names} ":
                    return value
        return None


@dataclass
class Network:
    by_offset: dict[str, Synset]
    senses: dict[str, list[Synset]]
    """For each lemma in lower case, the commonest first."""
    licence: str

    @cached_property
    def by_name(self) -> dict[str, Synset]:
        return {synset.name: synset for synset in self.by_offset.values()}

    def rows(self, used: set[str]) -> list[tuple[str, ...]]:
        """The table of concepts: those that words name, and all above them."""
        kept = {above.name: above for name in used for above in self.by_name[name].lineage}
        return [
            (name, " ".join(parent.name for parent in s.parents), s.type, s.gender)
            for name, s in kept.items()
        ]


def read(folder: Path) -> Network:
    lines = (folder / "data.noun").read_text("utf-8").splitlines()
    licence = "\n".join(line[4:] for line in lines if line.startswith(" "))
    by_offset = {s.offset: s for s in (_synset(line) for line in lines if line[0] != " ")}
    senses = {}
    for line in (folder / "index.noun").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            lemma, _, count, *rest = line.split()
            senses[lemma] = [by_offset[offset] for offset in rest[-int(count) :]]
    for synset in by_offset.values():
        lemma = synset.words[0].lower()
        number = [sense.offset for sense in senses[lemma]].index(synset.offset) + 1
        synset.name = f"{lemma}.n.{number:02}"
        synset.parents = [by_offset[offset] for offset in synset.parent_offsets]
    for line in (folder / "cntlist.rev").read_text("utf-8").splitlines():
        key, number, count = line.split()
        lemma, kind = key.split("%")
        if kind.startswith("1") and int(number) <= len(senses.get(lemma, ())):
            senses[lemma][int(number) - 1].counts[lemma] = int(count)
    return Network(by_offset, senses, licence)


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    offset, file, _, size, *rest = head.split()
    words, pointers = rest[: 2 * int(size, 16) : 2], rest[2 * int(size, 16) + 1 :]
    links = list(zip(pointers[::4], pointers[1::4], strict=True))
    parents = [target for symbol, target in links if symbol in ("@", "@i")]
    return Synset(offset, int(file), words, parents, "@i" in pointers, gloss.strip())
