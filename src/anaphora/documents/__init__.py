"""Documents as people have them: prose with its place in the source, and edits put back."""

from anaphora.documents.draft import Change
from anaphora.documents.files import load, read_document, save, suffix_of
from anaphora.documents.kinds import KINDS, is_textual, markup_for_suffix, markup_named
from anaphora.documents.placing import place
from anaphora.documents.prose import Prose, prose_of

__all__ = [
    "KINDS",
    "Change",
    "Prose",
    "is_textual",
    "load",
    "markup_for_suffix",
    "markup_named",
    "place",
    "prose_of",
    "read_document",
    "save",
    "suffix_of",
]
