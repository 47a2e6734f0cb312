"""No code outside `lang/` names a language or holds its words. Docstrings may give examples."""

import ast
import re
from pathlib import Path

import pytest

import anaphora
from anaphora import lang
from anaphora.lang.pronouns import pronouns

PACKAGE = Path(anaphora.__file__).parent
CODES = "|".join(lang.LANGUAGES)
NAMED = re.compile(
    rf"^(?:{CODES})$|\b(?:{CODES})(?:\|\w\w\b|_core_)|[./|](?:{CODES})(?:[./]|$)"
    rf"|(?i:{'|'.join(map(lang.name, lang.LANGUAGES))})"
)
# Scripts and pages may give the language of their own wording, as in <html lang="en">.
OWN_WORDING = re.compile(r"""(?:<html lang=|toLocaleString\()["']\w+["']""")
# Words of a language that are also values of settings, or names in file formats.
TECHNICAL = set("all any aux con del from no none on one".split())


def vocabulary():
    """The pronouns and the commonest closed classes of every language."""
    words = set()
    for code in lang.LANGUAGES:
        words |= {*pronouns(code), *lang.word_lists(code, "tokens")["linking"]}
        for key in ("determiners", "conjunctions", "disjunctions", "genitive", "auxiliaries"):
            words |= lang.word_lists(code, "rewriting")[key]
    return {word for word in words if len(word) > 1} - TECHNICAL


VOCABULARY = vocabulary()


def strings(node):
    items = node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else [node]
    return [i.value for i in items if isinstance(i, ast.Constant) and isinstance(i.value, str)]


def compared_words(node):
    """The words that a node lists or tests for, as opposed to the wording of a message."""
    match node:
        case ast.Compare(left=left, comparators=others):
            return [word for side in (left, *others) for word in strings(side)]
        case ast.Call(func=ast.Attribute(attr="split", value=ast.Constant(value=str(words)))):
            return words.split()
        case ast.Call(func=ast.Attribute(attr="startswith" | "endswith"), args=[affixes, *_]):
            return strings(affixes)
        case ast.Call(func=ast.Attribute(value=ast.Name(id="re")), args=[pattern, *_]):
            choices = (re.findall(r"(?<=[|:(])[\w']+(?=[|)])", text) for text in strings(pattern))
            return [word for words in choices for word in words]
        case ast.Tuple() | ast.List() | ast.Set():
            return strings(node) if len(strings(node)) > 1 else []
    return []


def python_faults(source):
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        names = (getattr(node, field, None) for field in ("id", "name", "module", "attr", "arg"))
        texts = [name for name in names if isinstance(name, str)]
        if isinstance(node, ast.Constant) and node not in docstrings:
            texts = strings(node)
        for text in filter(NAMED.search, texts):
            yield node.lineno, text[:60]
        words = compared_words(node)
        known = [word for word in words if word in VOCABULARY]
        if known and 4 * len(known) > len(words):
            yield node.lineno, " ".join(known[:8])


def page_faults(source):
    for number, line in enumerate(OWN_WORDING.sub("", source).splitlines(), 1):
        for text in filter(NAMED.search, re.split(r"""["'`]""", line)):
            yield number, text[:60]


def faults(package):
    found = set()
    for path in package.rglob("*"):
        place = path.relative_to(package)
        if place.parts[0] == "lang" or "__pycache__" in place.parts or path.is_dir():
            continue
        if NAMED.search(f"/{place.as_posix()}"):
            found.add(f"{place}: its name")
        if path.suffix in (".py", ".js", ".html", ".jinja", ".j2", ".toml"):
            scan = python_faults if path.suffix == ".py" else page_faults
            found.update(f"{place}:{at}: {text}" for at, text in scan(path.read_text("utf-8")))
    return sorted(found)


def test_languages_stay_in_their_folders():
    assert not (found := faults(PACKAGE)), "\n".join(found)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.py", 'language = document.language or "en"'),
        ("a.py", 'metavar = "en|fr"'),
        ("a.py", 'raise ValueError(f"{name} is not French")'),
        ("a.py", "from anaphora.lang.fr import grammar"),
        ("a.py", "english = True"),
        ("a.py", 'pipeline = "fr_core_news_md"'),
        ("a.py", 'plural = word == "they"'),
        ("a.py", 'ARTICLES = frozenset("le la les".split())'),
        ("a.py", 'SUBJECTS = {"he", "she"}'),
        ("a.py", 'PATTERN = re.compile(r"(?:elle|il)")'),
        ("a.js", 'const choices = ["fr"];'),
        ("data/cues.en.tsv", ""),
        ("fr/words.txt", ""),
    ],
)
def test_a_planted_case_is_caught_outside_lang_only(tmp_path, name, content):
    for folder, expected in (("lang", False), ("text", True)):
        path = tmp_path / folder / name
        path.parent.mkdir(parents=True)
        path.write_text(content)
        assert bool(faults(tmp_path)) == expected


def test_docstrings_and_messages_may_use_words():
    assert not list(python_faults('"""French *il*."""\nwarn("it is not in the file")'))
