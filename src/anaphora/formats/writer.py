"""What the functions of `writing` need to know of an output format."""

from collections.abc import Callable
from typing import NamedTuple

from anaphora.formats.catalogue import WRITABLE, module_of
from anaphora.formats.source import Slot
from anaphora.model import Annotated, choose


class Writer(NamedTuple):
    """A format's name, how it renders a document, and what a file has around its documents."""

    format: str
    render: Callable[[Annotated, Slot], str]
    head: str = ""
    tail: str = ""
    between: str = ""


def as_writer(format: str | Writer) -> Writer:
    """The writer of one of this package's formats, by name. A `Writer` is returned as it is.

    `html` is made from templates, above this package: pass `report.writer_for(format)` for it.
    """
    if isinstance(format, Writer):
        return format
    module = module_of(choose("output format", format, WRITABLE))
    around = (getattr(module, name, "") for name in ("HEAD", "TAIL", "BETWEEN"))
    return Writer(format, module.render, *around)
