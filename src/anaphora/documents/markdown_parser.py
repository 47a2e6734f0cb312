"""markdown-it-py, set up to keep what tells where each inline token stands."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from anaphora.documents.templates import TEMPLATE

Rule = Callable[[StateInline, bool], bool]

DEEPEST = 100
"""Levels of quotes, lists and items."""

_EXTENSION = re.compile(
    "|".join(
        [
            # Formulas are words.
            r"(?P<word>\$\$[^$]{1,2000}\$\$|\$[^\s$][^$\n]{0,200}(?<!\s)\$(?!\d))",
            # A wiki link is read and never edited, since its text may be its target.
            r"\[\[(?:[^\[\]|\n]{1,300}\|)?(?P<fixed>[^\[\]\n]{1,300})\]\](?![(\[])",
            r"(?<!\S)(?P<tag>#[^\W\d][\w/-]*)",
            r"\^(?P<raised>[^\s^\[\]]{1,20})\^",
            r"(?P<note>\^\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){1,2000}\])",
            # GitHub's single tildes, and the deletions of CriticMarkup.
            r"(?P<struck>(?<![\w~])~[^\W\d][^~\n]{0,300}(?<![\s(])~(?![\w~])"
            r"|\{--.{1,2000}?--\}|\{~~.{1,2000}?~>)",
            r"(?P<comment>%%.{1,5000}?%%|\{>>.{1,2000}?<<\})",
            # The marks of insertions and highlights.
            r"\{(?:\+\+|==)|(?:\+\+|==|~~)\}|(?<![\w=])==(?=[^\s=][^\n]{0,500}==)"
            r"|(?<=[^\s=])==(?![\w=])",
            # Embeds, attributes, the ids of blocks, and the fences of Pandoc's divs.
            r"!\[\[[^\[\]\n]{1,300}\]\]|\{[#.:][^{}\n]{1,200}\}"
            r"|(?<=[\])`])\{[\w-]+=[^{}\n]{0,200}\}|(?<=\s)\^[\w-]+\Z|(?<![^\n]):{3,}[^\n]*",
            # Footnote marks, citations, alerts and task boxes.
            r"\[\^[^\]\s]{1,100}\](?!\():?|\[-?@[^\[\]]{1,200}\](?![(\[])"
            r"|\[![A-Za-z]{1,20}\](?![(\[])[+-]?|^\[[ xX]\](?= )",
        ]
    ),
    re.DOTALL,
)
_WORDS = ("word", "field")
_SPANNING = re.compile(
    r"(?s)(?P<comment>%%.*?%%|\\begin\{(?P<tex>\w+\*?)\}(?:(?!\\begin\{(?P=tex)\}).)*?"
    r"\\end\{(?P=tex)\})|\$\$[^$]+\$\$"
)
"""What may hold blank lines, as a template's statement may."""


@cache
def parser() -> MarkdownIt:
    """CommonMark with tables. Links, images and code have their span as `meta["span"]`."""
    markdown = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 2})
    markdown.enable(["table", "strikethrough"]).disable("text_join")
    rules: dict[str, Rule] = {
        "link": rules_inline.link,
        "image": rules_inline.image,
        "backticks": rules_inline.backtick,
        "autolink": rules_inline.autolink,
    }
    for name, rule in rules.items():
        markdown.inline.ruler.at(name, _spanned(rule))
    markdown.inline.ruler.before("strikethrough", "extension", _spanned(_extension))
    ends = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("html_block", "unread_block", _unread_block, {"alt": ends})
    return markdown


def _spanned(rule: Rule) -> Rule:
    def spanned(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if len(state.tokens) > count:
            state.tokens[-1].meta["span"] = start, state.pos
        return True

    return spanned


def _extension(state: StateInline, silent: bool) -> bool:
    """The common additions to Markdown, as tokens `extension` with their `match` in `meta`."""
    place = state.src, state.pos, state.posMax
    # ${a}^2$ is a formula, and no field.
    formula = state.src[state.pos] == "$" and _EXTENSION.match(*place)
    match = formula or TEMPLATE.match(*place) or _EXTENSION.match(*place)
    # What holds half of some code overlaps it, and code has the stronger claim.
    if match is None or match[0].count("`") % 2 or (match.lastgroup == "word" and "`" in match[0]):
        return False
    if not silent:
        token = state.push("code_inline" if match.lastgroup in _WORDS else "extension", "", 0)
        token.content, token.meta["match"] = match[0], match
    state.pos = match.end()
    return True


def _unread_block(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """A comment, some TeX or a template's statement that begins a line and ends another."""
    start = state.bMarks[line] + state.tShift[line]
    if state.src[start : start + 2] not in ("%%", "$$", "{%", "{#", "{{", "<%", "<?", "\\b"):
        return False
    place = state.src, start, state.eMarks[stop - 1]
    match = TEMPLATE.match(*place) or _SPANNING.match(*place)
    if match is None or "\n" not in match[0] or state.sCount[line] - state.blkIndent >= 4:
        return False
    last = bisect_left(state.eMarks, match.end(), line)
    if state.src[match.end() : state.eMarks[last]].strip():
        return False
    if not silent:
        token = state.push("unread_block", "", 0)
        token.content = match[0] if match.lastgroup == "comment" else ""
        state.line = last + 1
    return True
