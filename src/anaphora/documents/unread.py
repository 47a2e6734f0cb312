"""Texts that are not prose throughout, and whose markup no backend reads."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from anaphora.model import Document, InputError

CODE = ("source code", "configuration")
"""Those that are no documents."""

_SUFFIXES = {
    "source code": ".py .pyi .pyx .js .mjs .cjs .jsx .ts .tsx .vue .svelte .java .kt .kts .scala "
    ".groovy .gradle .c .h .cc .cpp .cxx .hpp .cs .fs .go .rs .swift .m .mm .rb .php .pl .pm .lua "
    ".r .jl .hs .ml .ex .exs .erl .clj .lisp .el .dart .zig .nim .vb .f90 .asm .sql .sh .bash .zsh "
    ".fish .ps1 .bat .cmd .css .scss .sass .less .proto .graphql .tf .cmake .mk .diff .patch",
    "configuration": ".yml .yaml .toml .ini .cfg .properties .plist .po .pot .xlf .xliff .resx",
    "LaTeX": ".tex .latex .ltx .sty .cls .bib .rnw",
    "AsciiDoc": ".adoc .asciidoc",
    "Org": ".org",
    "wiki markup": ".wiki .mediawiki .wikitext .textile .creole",
    "MDX": ".mdx",
    "RTF": ".rtf",
    "Typst": ".typ",
    "a manual's markup": ".texi .texinfo .man .roff .pod .rdoc .dita .docbook .dbk",
    "a notebook": ".ipynb",
    "a template": ".j2 .jinja .jinja2 .liquid .njk .hbs .mustache .twig .erb .ejs .jsp .aspx",
    "a web archive": ".mht .mhtml",
    "subtitles in an unread format": ".ass .ssa .sbv .ttml .dfxp",
    "SVG": ".svg",
}
_BY_SUFFIX = {suffix: name for name, listed in _SUFFIXES.items() for suffix in listed.split()}
_SCRIPTS = ("makefile", "dockerfile", "gemfile", "rakefile", "jenkinsfile", "cmakelists.txt")
_OPENINGS = {
    "source code": r"#! ?/|<\?php\b",
    "LaTeX": r"(?:%.*\n|\s)*+\\(?:documentclass|begin|usepackage|chapter|section)[*\[{]",
    "RTF": r"\{\\rtf",
}


@dataclass(frozen=True)
class Unread:
    """The `Document.layout` of such a text. It can be resolved, but not rewritten."""

    name: str


def unread_markup_for_suffix(path: Path | str) -> str | None:
    """What a file's name says that it is, such as `LaTeX`, if that is markup we do not read."""
    file = Path(path)
    return "source code" if file.name.lower() in _SCRIPTS else _BY_SUFFIX.get(file.suffix.lower())


def noting_markup(document: Document, file: Path) -> Document:
    """A plain text, marked as `Unread` if its file's name or its opening shows markup."""
    if document.markup or document.tokens or document.layout is not None:
        return document
    opening = (name for name, start in _OPENINGS.items() if re.match(start, document.text[:2000]))
    found = unread_markup_for_suffix(file) or next(opening, None)
    return replace(document, layout=Unread(found)) if found else document


def refuse_unread(document: Document) -> None:
    """Raise `InputError` for a text whose markup an edit could break."""
    if isinstance(document.layout, Unread):
        name = document.layout.name
        other = "--markup markdown, or " * (name == "MDX")
        raise InputError(
            f"{document.id} is {name}, where prose would not be told from code",
            f'Give {other}--markup text to rewrite all of it (in Python, markup="text").',
        )
