"""What a language gets from its folder, and what one without a folder gets."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import anaphora
from anaphora import SettingsError, lang
from anaphora.engines import registry
from anaphora.engines.protocol import Setup
from anaphora.model import Annotated, Document
from anaphora.rewriting import rewrite
from anaphora.text.pronouns import pronoun
from anaphora.text.segmentation import segment
from tests.rewriting.marked import marked


def test_names_for_messages():
    assert [*map(lang.name, ("fr", "pl", "tlh"))] == ["French", "Polish", "tlh"]
    assert lang.listed("or", ["en", "fr", "af"]) == "English, French or Afrikaans"


def test_a_language_without_a_folder_is_cut_by_neutral_rules():
    document = segment(Document("Anna's ex-man betaalde 3,50 euro. Zij niet!"), "af")
    forms = [token.form for token in document.tokens]
    assert forms == ["Anna's", "ex-man", "betaalde", "3,50", "euro", ".", "Zij", "niet", "!"]
    assert document.sentences == ((0, 6), (6, 9))
    assert pronoun("we", "af") is None


@pytest.mark.parametrize("engine", ["activation", "similarity", "focus"])
def test_the_rule_engines_refuse_a_language_without_a_grammar(engine):
    assert registry.catalogue(engine, "af").sources
    with pytest.raises(SettingsError, match=r"no grammar of Afrikaans .* use the engine learned"):
        registry.build(engine, Setup(language="af", scheme="all"))


def test_rewriting_refuses_a_language_without_a_grammar():
    document, annotation = marked("{a Anna} kwam. {a/pronoun Zij} ging.")
    with pytest.raises(SettingsError, match="no grammar of Afrikaans for rewriting"):
        rewrite(Annotated(replace(document, language="af"), annotation))


@pytest.mark.parametrize(
    ("tables", "modules"),
    [
        ("words speech", ["analysis/*.py", "lang/*/grammar.py"]),
        ("rewriting", ["rewriting/*.py", "lang/rewriting.py", "lang/*/rewriting.py"]),
        ("followups rewriting", ["followups/*.py", "lang/*/followups.py"]),
        ("tokens", ["text/initials.py"]),
        ("scoring", ["scoring/heads.py"]),
    ],
)
def test_each_word_list_that_the_code_reads_exists_in_some_language(tables, modules):
    """An absent list reads as empty, so nothing else would catch a misspelt key."""
    package = Path(anaphora.__file__).parent
    source = "".join(path.read_text("utf-8") for glob in modules for path in package.glob(glob))
    read = set(re.findall(r'(?:words|lists|_WORDS)\["(\w+)"\]', source))
    files = [lang.table(code, name) for code in lang.LANGUAGES for name in tables.split()]
    assert read and read <= set().union(*files)
