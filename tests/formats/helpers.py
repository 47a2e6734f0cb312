from pathlib import Path

from anaphora.formats import loads, read, write
from anaphora.model import Annotated, Annotation, Document, Entity, Mention

SAMPLES = {
    format: Path(__file__).parent / "samples" / f"story.{suffix}"
    for format, suffix in {
        "json": "json",
        "conll": "conll",
        "conllu": "conllu",
        "jsonlines": "jsonlines",
        "muc": "sgml",
        "tei": "xml",
        "sacr": "sacr",
        "brat": "ann",
        "webanno": "tsv",
        "labelstudio": "labelstudio",
    }.items()
}
STORY = [["Ada", "her", "her"], ["her brother", "He"]]


def sample(format):
    (annotated,) = read(SAMPLES[format])
    return annotated


def one(content, format=None):
    (annotated,) = loads(content, "input", format)
    return annotated


def chains(annotated):
    return [[mention.text for mention in entity.mentions] for entity in annotated.annotation]


def places(annotated):
    """The text and the entities, with offsets that leave out white space."""
    text = annotated.document.text

    def offset(at):
        return len("".join(text[:at].split()))

    entities = (
        sorted((offset(m.start), offset(m.end)) for m in entity.mentions)
        for entity in annotated.annotation
    )
    return "".join(text.split()), sorted(entities)


def over(document, *entities):
    """An annotation of lists of character spans, over a document or a raw text."""
    document = Document(document, "doc") if isinstance(document, str) else document
    made = (
        Entity(f"e{number}", tuple(Mention(a, b, document.text[a:b]) for a, b in spans))
        for number, spans in enumerate(entities, 1)
    )
    return Annotated(document, Annotation(tuple(made)))


def through(annotated, format, folder):
    """The document after it is written and read again, its format being detected."""
    write([annotated], format, folder / format, folder=True)
    (back,) = read(folder / format)
    return back


def conllu(*sentences, fields="eid-etype-head-other"):
    """CoNLL-U from rows of `ID FORM MISC`, or of `ID FORM DEPS MISC`."""
    lines = ["# newdoc id = doc", f"# global.Entity = {fields}"]
    for rows in sentences:
        for row in rows:
            id, form, *deps, misc = row.split()
            head = "0" if id.isdigit() else "_"
            lines.append("\t".join([id, form, *"____", head, "_", *(deps or "_"), misc]))
        lines.append("")
    return "\n".join(lines) + "\n"
