"""Turn AnCora's clauses into short questions, of which its news has few.

    python -m recipes.ancora_questions

Run it beside corpora/; it writes text/ancora.questions.json. A question keeps its clause's verb,
its subject, written or dropped, and at most one short complement, as in *¿Dónde nació?*
"""

import copy
import random
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from anaphora import formats
from recipes.convert_ancora import ARCHIVE, Article, trees, words_of

ADVERBS = ("dónde", "cuándo", "cómo", "por qué")
BEFORE_VERB = ("neg", "morfema.pronominal", "morfema.verbal")
EACH = 2500
"""Questions with a dropped subject, and as many with a written one."""
SHORT = 5


def is_short(phrase: Element) -> bool:
    words = words_of(phrase)
    plain = all(word.tag not in ("f", "v") for word in words) and not phrase.findall(".//relatiu")
    return plain and 0 < len(words) <= SHORT and (len(words) > 1 or words[0].tag != "p")


def question(clause: Element, chance: random.Random) -> Element | None:
    """A document of one question, if the clause has a plain subject and an indicative verb."""
    verb, subject = clause.find("grup.verb"), clause.find("sn[@func='suj']")
    if verb is None or subject is None or verb.find("v[@mood='indicative']") is None:
        return None
    if not (subject.get("elliptic") or is_short(subject)) or len(words_of(verb)) > 3:
        return None
    needed = [part for part in clause if part.get("func") in ("cd", "atr", "creg", "cpred")]
    parts = [*(part for part in clause if part.tag in BEFORE_VERB), verb, subject]
    if len(needed) > 1:
        return None
    if needed and not is_short(needed[0]):
        if needed[0].get("func") not in ("cd", "atr"):
            return None
        asking = chance.choice(
            ["qué", "qué", "cuánto" if needed[0].get("func") == "cd" else "cómo"]
        )
    else:
        extra = needed or [p for p in clause if p.get("func") == "cc" and is_short(p)][:1]
        parts += extra if needed or chance.random() < 0.4 else []
        asking = chance.choice([*ADVERBS, "", ""])
        if not subject.get("elliptic") and chance.random() < 0.15:
            asking = "quién"
            parts.remove(subject)
    root = Element("article")
    sentence = SubElement(root, "sentence")
    for form in ("¿", *asking.split()):
        SubElement(sentence, "f", wd=form)
    sentence.extend(map(copy.deepcopy, parts))
    SubElement(sentence, "f", wd="?")
    for place, word in enumerate(words_of(sentence)):
        form = word.attrib["wd"]
        if place == 1:
            word.set("wd", form[0].upper() + form[1:])
        elif not word.get("pos", "").startswith("np"):
            word.set("wd", form.lower())
    return root


if __name__ == "__main__":
    chance = random.Random(0)
    clauses = (c for _, root in trees(ARCHIVE) for c in root.iter() if c.tag in ("sentence", "S"))
    roots = [root for clause in clauses if (root := question(clause, chance)) is not None]
    chance.shuffle(roots)
    dropped = [root for root in roots if root.find("sentence/sn[@elliptic]") is not None]
    written = [root for root in roots if root.find("sentence/sn[@elliptic]") is None]
    chosen = enumerate(dropped[:EACH] + written[:EACH])
    corpus = [Article(root, f"question-{number}").annotated() for number, root in chosen]
    formats.write(corpus, "json", Path("text/ancora.questions.json"))
