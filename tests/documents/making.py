"""Small files of each kind, and edits that need no model."""

import io
import re
import zipfile

from anaphora.documents import Change, place, prose_of
from anaphora.documents.placing import applied
from anaphora.model import Document

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = {"Titre1": "heading 1", "Listing": "Source Code", "Mono": "Verbatim Char"}


def prose(source, markup):
    return prose_of(Document(source, markup=markup))


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def changes(document, name, word=r"\b[Ii]t\b"):
    """`name` for each such word that an engine would read."""
    return [
        Change(*match.span(), name)
        for match in re.finditer(word, document.text)
        if document.block_at(match.start())
        and not any(start <= match.start() < end for start, end in document.code)
    ]


def renamed(source, markup, name, word=r"\b[Ii]t\b"):
    found = prose(source, markup)
    return applied(source, filter(None, place(found, changes(found.document, name, word))))


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def docx(*body, prologue="", notes=""):
    def relations(**targets):
        links = (f'<Relationship Type="{RELATION}/{k}" Target="{v}"/>' for k, v in targets.items())
        return f"<Relationships>{''.join(links)}</Relationships>"

    styles = (
        f'<w:style w:styleId="{k}"><w:name w:val="{v}"/></w:style>' for k, v in STYLES.items()
    )
    return archive(
        {
            "_rels/.rels": relations(officeDocument="word/document.xml"),
            "word/_rels/document.xml.rels": relations(styles="styles.xml", footnotes="notes.xml"),
            "word/document.xml": f"{prologue}<w:document {W}><w:body>{''.join(body)}</w:body>"
            "</w:document>",
            "word/styles.xml": f"<w:styles {W}>{''.join(styles)}</w:styles>",
            "word/notes.xml": f"<w:footnotes {W}><w:footnote>{notes}</w:footnote></w:footnotes>",
            "word/media/logo.png": b"\x89PNG",
        }
    )


def epub(pages, contents=(), **others):
    """`pages` are bodies by file name, in spine order; `contents` are targets with titles."""
    kind = 'media-type="application/xhtml+xml"'
    items = [f'<item id="{name}" href="text/{name}" {kind}/>' for name in sorted(pages)]
    spine = [f'<itemref idref="{name}"/>' for name in pages]
    links = [f'<li><a href="text/{target}">{title}</a></li>' for target, title in contents]
    return archive(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": f"<package><title>The Piano</title>{''.join(items)}"
            f'<item id="nav" href="nav.xhtml" properties="nav" {kind}/>{"".join(spine)}</package>',
            "b/nav.xhtml": f"<html><nav><ol>{''.join(links)}</ol></nav></html>",
            **{
                f"b/text/{name}": f'<?xml version="1.0"?>\n<html><head><title/></head>{body}</html>'
                for name, body in pages.items()
            },
            **{f"META-INF/{name}.xml": content for name, content in others.items()},
        }
    )


def pdf(*pages, trailer=""):
    """Each page is lines of (left, points from the top, text), then perhaps a size and a font.

    A string in place of a line is PDF's own operators.
    """
    fonts = "".join(
        f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for name in ("Helvetica", "Courier")
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]

    def shown(left, top, text, size=10, font="Helvetica"):
        return f"BT /{font} {size} Tf {left} {792 - top} Td ({text}) Tj ET"

    for lines in pages:
        stream = "\n".join(line if isinstance(line, str) else shown(*line) for line in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    content, table = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    content += (
        f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>"
        f"\nstartxref\n{len(content)}\n%%EOF\n"
    )
    return content.encode("cp1252")
