"""The code of templates in a page: Jinja, Liquid, Handlebars, Hugo, ERB, JSP and PHP."""

import re

# No match runs past the next opening of its own sort, so that unclosed ones cost linear time.
_NOT_MARKUP = r"(?!</(?:script|style|pre|code)\b)"
_STATEMENTS = "|".join(
    [
        r"\{%-?\s*(?P<block>comment|highlight|codeblock|capture|schema|javascript|stylesheet)\b"
        r"(?:(?!\{%-?\s*(?P=block)\b).)*?\{%-?\s*end(?P=block)\s*-?%\}",
        rf"\{{%(?:(?!\{{%){_NOT_MARKUP}.)*?%\}}",
        rf"\{{#(?![\w:.-]+[ \w.=\"'-]*\}})(?:(?!\{{#){_NOT_MARKUP}.)*?#\}}",
        r"\{\{<\s*(?P<shortcode>highlight|code|mermaid|math|comment)\b"
        r"(?:(?!\{\{<\s*(?P=shortcode)\b).)*?\{\{<\s*/\s*(?P=shortcode)\s*>\}\}",
        r"\{\{!--(?:(?!\{\{!--).)*?--\}\}",
        r"\{\{[~-]?\s*(?:[<%>!#/^]|(?:if|else|end|range|with|define|block)\b)"
        rf"(?:(?!\{{\{{){_NOT_MARKUP}.)*?\}}\}}",
        rf"<%(?![=-](?!-))(?:(?!<%){_NOT_MARKUP}.)*?%>",
        r"<\?(?:php\b.*?(?:\?>|\Z)|\s(?:(?!<\?).)*?\?>)",
    ]
)
_FIELDS = "|".join(
    [
        rf"\{{\{{\{{?(?:(?!\{{\{{|\n\s*\n){_NOT_MARKUP}.)*?\}}\}}\}}?",
        rf"<%(?:(?!<%){_NOT_MARKUP}.)*?%>",
        r"<\?=(?:(?!<\?).)*?\?>",
        r"\$\{[^{}\n]{1,200}\}",
    ]
)
TEMPLATE = re.compile(rf"(?=[{{<$])(?:{_STATEMENTS}|(?P<field>{_FIELDS}))", re.DOTALL)
"""A statement or comment, which shows nothing, or a `field`, which shows a value."""

_VARIABLE = re.compile(r"\{\{-?\s*\.?[\w.-]+\s*-?\}\}")


def is_field(written: str) -> bool:
    """Whether a word of code, as its source has it, is a field of a template."""
    return TEMPLATE.fullmatch(written) is not None


def is_executable(written: str) -> bool:
    """Whether it is a field that does more than show a variable, and so must not be copied."""
    return is_field(written) and not _VARIABLE.fullmatch(written)
