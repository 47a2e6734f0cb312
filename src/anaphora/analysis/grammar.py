"""The grammar that the rule engines use for a language."""

from functools import cache

from anaphora import lang
from anaphora.lang.grammar import Grammar
from anaphora.model import Language
from anaphora.people.names.titles import titles


@cache
def grammar_of(language: Language) -> Grammar:
    """The rules of a language. Raises `SettingsError` if it has none."""
    rules = lang.required(language, "grammar", "the rule engines", "use the engine learned")
    grammar: Grammar = rules.Rules(language, titles())
    return grammar
