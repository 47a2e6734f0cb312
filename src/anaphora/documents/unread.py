"""Texts that are not prose throughout, and whose markup no backend reads."""

from pathlib import Path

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


def unread_markup_for_suffix(path: Path | str) -> str | None:
    """What a file's name says that it is, such as `LaTeX`, if that is markup we do not read."""
    return _BY_SUFFIX.get(Path(path).suffix.lower())
