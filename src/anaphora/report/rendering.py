"""The template environment of all pages."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from anaphora.formats.source import unix_lines
from anaphora.text.terminal import one_line, printable


def _shown(value: object) -> object:
    """Make control characters visible in every string, except the markup of our own macros."""
    return printable(unix_lines(value)) if type(value) is str else value


_TEMPLATES = Environment(
    loader=PackageLoader("anaphora.report"),
    autoescape=True,
    finalize=_shown,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(line=one_line, number="{:,}".format)


def render(template: str, /, **values: object) -> str:
    """Fill a file of `templates/` with values, whose strings are escaped."""
    return _TEMPLATES.get_template(template).render(values)


def script(name: str) -> tuple[str, str]:
    """A script of `templates/`, and the digest by which a page's policy allows it."""
    code = files("anaphora.report").joinpath(f"templates/{name}").read_text("utf-8")
    return code, base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
