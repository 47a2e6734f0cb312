"""Write AnCora's XML (Recasens and Martí 2010) as a corpus, in the way of CorefUD's conversion.

    python recipes/convert_ancora.py

Run it beside corpora/; it writes text/ancora.all.json and text/ancora.characters.json.

As in CorefUD, a mention is a whole constituent with the punctuation at its edges, and it begins
after *del* or *al*. A verb stands for its attached clitic. Predicates, appositions and references
to clauses are linked. Unlike there, the other referring noun phrases are kept as singletons, which
our schemes ask for, and a zero stands right before its finite verb.
"""

import tarfile
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from anaphora import formats
from anaphora.model import (
    Annotated,
    Annotation,
    Document,
    Entity,
    Form,
    Mention,
    Token,
    text_order,
)

ARCHIVE = Path("corpora/ancora/train.tar.xz")
CHARACTERS = ("person", "place", "organization")
NAMED = {"person": "person", "location": "place", "organization": "organization", "date": "time"}
# Nouns have their offset in WordNet 1.6, which is sorted by kind after a few most general words.
KINDS = {
    0: None, 4123: "person", 4124: None, 21_000: "event", 950_000: "animal", 2_155_000: "object",
    3_660_000: "abstract", 4_050_000: "object", 4_340_000: "abstract", 5_465_000: "event",
    5_560_000: "abstract", 5_620_000: "substance", 5_955_000: None, 5_980_000: "organization",
    6_225_000: None, 6_260_000: "place", 6_659_000: "abstract", 6_667_000: None,
    6_930_000: "person", 7_760_000: None, 7_870_000: "plant", 9_480_000: "abstract",
    10_470_000: "substance", 10_843_000: "time",
}  # fmt: skip
OPENING, CLOSING = set("(¿¡`"), {*",.;:)?!", "..."}


class Article:
    """One file's text, and the characters of each element of its trees."""

    def __init__(self, root: Element, id: str) -> None:
        self.parents = {child: parent for parent in root.iter() for child in parent}
        self.spans: dict[Element, tuple[int, int]] = {}
        text, quoted, tokens, sentences = "", Counter[str](), [], []
        for sentence in root:
            first, gap = len(tokens), "\n" if text else ""
            for word in words_of(sentence):
                begin = len(tokens)
                for form in word.attrib["wd"].replace("_", " ").split():
                    quoted[form] += form in "\"'"
                    opens = form in OPENING or quoted[form] % 2 == 1
                    if gap == " " and (form in CLOSING or (quoted[form] and not opens)):
                        gap = ""
                    text += gap + form
                    tokens.append(Token(form, len(text) - len(form), len(text)))
                    gap = "" if opens else " "
                self.spans[word] = tokens[begin].start, len(text)
            if len(tokens) > first:
                sentences.append((first, len(tokens)))
        self.document = Document(text, id, "es", tuple(tokens), tuple(sentences))
        self.root = root

    def annotated(self) -> Annotated:
        """Its text with its entities."""
        return Annotated(self.document, Annotation(tuple(self.entities())))

    def entities(self) -> Iterator[Entity]:
        """Its chains and singletons. A place that is marked twice goes to the chain."""
        chains: dict[object, dict[Mention, Element]] = {}
        taken = set()
        for node in sorted(self.root.iter(), key=precedence):
            refers = "entity" in node.attrib or (
                node.tag == "sn" and node.get("entityref") != "lex"
            )
            mention = self.mention(node) if refers else None
            if mention and mention not in taken:
                taken.add(mention)
                chains.setdefault(node.get("entity", node), {})[mention] = node
        ordered = sorted(chains.values(), key=lambda chain: min(map(text_order, chain)))
        for number, chain in enumerate(ordered, 1):
            mentions = tuple(sorted(chain, key=text_order))
            yield Entity(f"e{number}", mentions, type=self.type_of(list(chain.values())))

    def mention(self, node: Element) -> Mention | None:
        if node.get("elliptic"):
            verb = self.verb_of(node)
            return None if verb is None else Mention(*(self.spans[verb][0],) * 2, form="zero")
        if not (words := words_of(node)):
            return None
        start, end = self.spans[words[0]][0], self.spans[words[-1]][1]
        return Mention(start, end, self.document.text[start:end], form_of(node))

    def verb_of(self, subject: Element) -> Element | None:
        """The finite verb of a dropped subject's clause, or of the first of its clauses."""
        groups = (self.parents[subject].findall(f"{'S/' * depth}grup.verb") for depth in range(3))
        verbs = (w for found in groups for group in found for w in words_of(group) if w.tag == "v")
        return next(verbs, None) if subject.get("func") == "suj" else None

    def type_of(self, chain: list[Element]) -> str | None:
        """What the names say, or else the nouns. Whoever is *I* or *you* is a person."""
        heads = [head for node in chain if (head := head_of(node)) is not None]
        heads += [v for n in chain if n.get("elliptic") and (v := self.verb_of(n)) is not None]
        for kinds in (
            (NAMED.get(node.get("ne", "")) for node in (*chain, *heads)),
            (kind_of(head.get("sense", "")) for head in heads if head.tag == "n"),
            ("person" for head in heads if head.get("person") in ("1", "2")),
        ):
            if votes := Counter(filter(None, kinds)):
                return votes.most_common(1)[0][0]
        return None


def precedence(node: Element) -> tuple[bool, bool]:
    return "entity" not in node.attrib, "coreftype" not in node.attrib


def words_of(node: Element) -> list[Element]:
    return [word for word in node.iter() if word.get("wd", "").strip("_ ")]


def head_of(node: Element) -> Element | None:
    """The word that a noun phrase is about; the first, if it joins several."""
    if "wd" in node.attrib:
        return node
    if node.tag not in ("sn", "grup.nom", "relatiu", "infinitiu"):
        return None
    tags = ("grup.nom", "n", "p", "w", "z", "sn", "v")
    return next((head_of(child) for tag in tags for child in node.findall(tag)), None)


def form_of(node: Element) -> Form:
    head = head_of(node)
    if head is None:
        return "nominal"
    if head.tag == "d":
        return "possessive"
    if head.tag in ("p", "v") and sum(word.tag != "f" for word in words_of(node)) <= 2:
        return "pronoun"
    return "name" if head.get("pos", "").startswith("np") else "nominal"


def kind_of(sense: str) -> str | None:
    offset = sense.removeprefix("16:")
    starts = list(KINDS)
    return KINDS[starts[bisect_right(starts, int(offset)) - 1]] if offset.isdecimal() else None


def trees(archive: Path) -> Iterator[tuple[str, Element]]:
    """The name and the root of every file of the archive, in the order of their names."""
    with tarfile.open(archive) as files:
        roots = {
            member.name: parse(file).getroot()
            for member in files
            if member.name.endswith(".xml") and (file := files.extractfile(member))
        }
    for name, root in sorted(roots.items()):
        yield "-".join(Path(name).parts[-2:]).removesuffix(".tbf.xml"), root


def characters(annotated: Annotated) -> Annotated:
    """The same document in the scheme `characters`."""
    kept = tuple(entity for entity in annotated.annotation if entity.type in CHARACTERS)
    return annotated._replace(annotation=replace(annotated.annotation, entities=kept))


if __name__ == "__main__":
    corpus = [Article(root, name).annotated() for name, root in trees(ARCHIVE)]
    formats.write(corpus, "json", Path("text/ancora.all.json"))
    formats.write([*map(characters, corpus)], "json", Path("text/ancora.characters.json"))
