"""The values that every other package passes around. Private: import from `anaphora` instead."""

from anaphora.model.annotation import (
    ENTITY_TYPES,
    FORMS,
    SCHEMES,
    Annotated,
    Annotation,
    Entity,
    Form,
    Mention,
    Scheme,
    Support,
    text_order,
)
from anaphora.model.cache import Cache
from anaphora.model.character import Character
from anaphora.model.decision import Candidate, Decision, Step
from anaphora.model.document import (
    Block,
    BlockKind,
    Division,
    Document,
    Language,
    Span,
    Syntax,
    Token,
    Turn,
)
from anaphora.model.errors import (
    AnaphoraError,
    AnaphoraWarning,
    InputError,
    LanguageError,
    SettingsError,
    SetupError,
    choose,
    require_extra,
    warn,
)
from anaphora.model.hints import Hints
from anaphora.model.quotation import Quotation

__all__ = [
    "ENTITY_TYPES",
    "FORMS",
    "SCHEMES",
    "AnaphoraError",
    "AnaphoraWarning",
    "Annotated",
    "Annotation",
    "Block",
    "BlockKind",
    "Cache",
    "Candidate",
    "Character",
    "Decision",
    "Division",
    "Document",
    "Entity",
    "Form",
    "Hints",
    "InputError",
    "Language",
    "LanguageError",
    "Mention",
    "Quotation",
    "Scheme",
    "SettingsError",
    "SetupError",
    "Span",
    "Step",
    "Support",
    "Syntax",
    "Token",
    "Turn",
    "choose",
    "require_extra",
    "text_order",
    "warn",
]
