"""Rewriting Markdown and HTML: whether their structure survives, and what the markup costs."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from anaphora import Resolver
from anaphora.documents import prose_of
from anaphora.model import Document
from benchmarks.common import command_cost, corpus, seconds, table

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"(?s)\A---\n(?!\n).*?\n---\n")
_TAG = re.compile(r"<[^<>]*>")


def skeleton(page: str) -> list[tuple[str, str]]:
    """All that a stock parser finds in a page but its words: blocks, emphasis, code and links."""

    def parts(tokens: list[Token]) -> Iterator[tuple[str, str]]:
        for token in tokens:
            if token.type == "inline":
                yield from parts(token.children or [])
            elif token.type == "html_block":
                yield from (("tag", tag) for tag in _TAG.findall(token.content))
            elif token.type != "text":
                yield token.type, token.content + token.info + str(token.attrs or "")

    return list(parts(_PARSER.parse(page)))


def _policies() -> list[str]:
    lines = corpus("raw/en-policies.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines]


def structure() -> str:
    """How many pages parse as before, once rewritten."""
    resolver, pages = Resolver(language="en"), _policies()
    edits = same = 0
    for page in pages:
        rewritten = resolver.resolve(page, markup="markdown").rewrite(min_confidence=0, every=True)
        head = match.end() if (match := _FRONT_MATTER.match(page)) else 0
        edits += len(rewritten.edits)
        same += rewritten[:head] == page[:head] and skeleton(rewritten[head:]) == skeleton(
            page[head:]
        )
    header = ["Pages", "Edits", "Pages with the same front matter, blocks, code and links"]
    return table(header, [[len(pages), f"{edits:,}", same]])


def cost() -> str:
    """The time to resolve and rewrite some pages, beside that for their prose as plain text."""
    resolver, markdown = Resolver(language="en"), _policies()[::8]
    html = [_PARSER.render(_FRONT_MATTER.sub("", page)) for page in markdown]
    resolver.resolve("Ada lost her key.").rewrite()

    def spent(text: str, markup: str | None) -> float:
        return seconds(lambda: resolver.resolve(text, markup=markup).rewrite(), 1)

    rows = []
    for name, pages in (("Markdown", markdown), ("HTML", html)):
        markup = name.lower()
        plain = [prose_of(Document(page, markup=markup)).document.text for page in pages]
        times = [
            (spent(page, markup), spent(text, None))
            for page, text in zip(pages, plain, strict=True)
        ]
        marked, bare = map(sum, zip(*times, strict=True))
        rows.append([name, f"{sum(len(text.split()) for text in plain):,}", f"{marked / bare:.2f}"])
    return table(["Markup", "Words", "Time, as a multiple of the plain prose's"], rows)


def memory() -> str:
    """The peak of `anaphora rewrite` on one page, at a long page's size and at ten times that."""
    whole = "\n\n".join(_FRONT_MATTER.sub("", page) for page in _policies())
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for text in ("Ada lost her key.", whole[: len(whole) // 10], whole):
            (path := Path(folder, "page.md")).write_text(text, "utf-8")
            spent, peak = command_cost([sys.executable, "-m", "anaphora", "rewrite", path])
            rows.append([f"{len(text.split()):,}", f"{spent:.1f}", f"{peak:.0f}"])
    return table(["Words of Markdown", "Seconds", "Peak MB"], rows)


FIGURES = {"markup-structure": structure, "markup-time": cost, "markup-memory": memory}
