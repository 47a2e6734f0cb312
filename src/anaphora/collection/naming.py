"""The proper name in a mention: *Norvik* in *mining company Norvik, of Oslo*."""

import re
from functools import cache, lru_cache
from itertools import pairwise, takewhile

from anaphora.collection.words import usage
from anaphora.lang import table
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.proper import alias_entries, is_legal_form, proper_name
from anaphora.people.names.titles import titles
from anaphora.text.naming import bare, name_words
from anaphora.text.spelling import plain

LONGEST = 12
"""Words in a name."""
_NICKNAME = re.compile(r"""(?<=\w) (?:\([\w ]{1,20}\)|"[\w ]{1,20}"|'[\w ]{1,20}')(?= [A-Z])""")
_ASIDE = re.compile(r"[,;(\[—|]|: |--| [-–] ")
_CLAUSE = re.compile(r"[,;:()!?]|(?<=\w{3})\.")
_TOKEN = re.compile(r"\b[dDlL]'(?=\w)|[^\s\"«»*_)\]]+")
_TICKER = re.compile(r"\.? ?\((?:[A-Z][A-Za-z]{1,8} ?: ?)?([A-Z]{2,7})\)")


@lru_cache(maxsize=1 << 14)
def name_in(phrase: str, language: str, personal: bool, named: bool) -> str | None:
    """The name that a phrase gives to what it stands for, if it gives one.

    Args:
        phrase: A mention's text.
        language: The document's.
        personal: Whether it stands for a person.
        named: Whether it was found to be a name. A description counts only if a name ends it.
    """
    text = _NICKNAME.sub("", bare(plain(phrase)))
    head, *asides = _ASIDE.split(text, maxsplit=2)
    if asides and text[len(head)] == "," and _is_suffix(bare(asides[0])):
        head += f",{asides[0]}"
    elif asides and not personal and _is_enumeration(text):
        # The Department of Health, Education and Welfare is one thing.
        if not all(usage(word).ordinary for word in asides[0].split()):
            return None
        head = text
    tokens = [*_TOKEN.finditer(head)]
    words = [token[0].strip("'") or "'" for token in tokens]
    runs = _runs(words, personal)
    if not runs and named and not text[1:].islower() and asides:
        # A hungry, wet and barefoot Ada Roe.
        return name_in(text[len(head) + 1 :].strip(), language, personal, False)
    if not runs:
        # Chats are typed in lower case, and many scripts have no capitals.
        return (
            head.strip() if named and 0 < len(words) < 5 and any(map(str.isalpha, head)) else None
        )
    first, stop = _head(runs, words, personal) if named else runs[-1]
    lower = not personal and table(language, "language").get("sentence_case_names")
    if lower and (own := _sentence_case(words, runs[0][1])):
        first, stop, named = 1, own, True
    if not named and not (stop == len(words) and first and _describes(words[first - 1])):
        return None
    if personal:
        first, stop = _between_numbers(words, first, stop)
        first += _description(words[first:stop], language)
        if _is_office(words[first:stop], language):
            return None
    else:
        first += _possessor(words[first:stop], language)
    name = bare(head[tokens[first].start() : tokens[stop - 1].end()]).strip("'!?:,")
    if name.endswith(".") and len(words[stop - 1]) > 5 and "." not in words[stop - 1][:-1]:
        name = name[:-1]
    return name if name and stop - first <= LONGEST else None


def names_within(text: str) -> list[str]:
    """The runs of capitalised words in a text that no engine has read."""
    found = []
    for clause in _CLAUSE.split(plain(text)):
        words = _TOKEN.findall(clause)
        found += [bare(" ".join(words[first:stop])) for first, stop in _runs(words, False)]
    return [name for name in found if " " in name or not usage(name).ordinary]


@lru_cache(maxsize=1 << 14)
def looks_personal(text: str, language: str) -> bool:
    """Whether a name opens with a title, an initial or a first name, and ends like a surname."""
    name = proper_name(text, language, True)
    if not name.person or name.place or len(name.person.words) > 3:
        return False
    first, last = name.person.words[0], usage(name.person.words[-1])
    given = name.person.usual_gender or usage(first).bearers > 20 or name.person.initial
    return bool(name.person.titles or given) and (not last.ordinary or last.bearers > 8)


def ticker_after(text: str, end: int) -> str | None:
    """The letters in brackets at `end`, as in *Norvik (OSE: NVK)*."""
    found = _TICKER.match(text, end)
    return found[1] if found else None


def _is_enumeration(text: str) -> bool:
    """*Norvik, Halden and Osprey Steel* names no one of them."""
    *others, last = text.split(", ")
    items = [*others[1:], *conjunction().split(last)]
    titled = all(word[0].isupper() for item in items for word in item.split())
    return titled and len(items) > len(others) > 0 and not is_legal_form(text.rpartition(" ")[2])


def _is_suffix(word: str) -> bool:
    return is_legal_form(word) or word.lower().rstrip(".") in name_words("generations")


def _runs(words: list[str], personal: bool) -> list[tuple[int, int]]:
    """The ranges of capitalised words, with any *of* or *van* inside them."""
    runs: list[tuple[int, int]] = []
    for at, word in enumerate(words):
        follows = runs and runs[-1][1] == at
        if word.islower() and not follows and not word.startswith("al-"):
            continue
        if word.lower() == word and not word.startswith("al-"):
            if follows and (word[0].isdigit() or (is_legal_form(word) and "." in word)):
                runs[-1] = runs[-1][0], at + 1
            continue
        if (
            not runs
            and at + 1 < len(words)
            and word.lower() in name_openers()
            and (not word.isupper() or (len(word) == 1 and words[at + 1].islower()))
        ):
            if personal and word.lower() in name_words("articles_in_names"):
                runs.append((at, at + 1))
            continue
        first, stop = runs[-1] if runs else (0, 0)
        between = words[stop:at]
        of = personal and stop - first > 1 and not name_words("of").isdisjoint(between)
        if runs and len(between) < 3 and _joiners().issuperset(between) and not of:
            runs[-1] = first, at + 1
        else:
            runs.append((at, at + 1))
    return runs


def _head(runs: list[tuple[int, int]], words: list[str], personal: bool) -> tuple[int, int]:
    """The last run before a preposition or a clause: *Oslo-based Norvik in Peru*."""
    for (first, stop), (following, _) in pairwise(runs):
        if personal and bare(words[stop - 1]) != words[stop - 1]:
            continue  # Norway's new man Ada Roe.
        if not all(map(_describes, words[stop:following])):
            return first, stop
    return runs[-1]


def _sentence_case(words: list[str], stop: int) -> int | None:
    """Where a name ends that has a capital on its first word only: *la Banque mondiale*."""
    if stop != 2 or name_openers().isdisjoint((words[0].lower(), f"{words[0].lower()}'")):
        return None
    if words[1].isupper() or usage(words[1]).lower < 0.1:
        return None
    for at, word in enumerate(words[stop:], stop):
        if word in name_words("particles") or word == "d":
            continue
        # Two modifiers in a row are seldom both the name's: l'Union européenne élargie.
        if not _describes(word) or (at == stop > 2 and word.islower()):
            break
        stop = at + 1
    return stop if stop > 2 else None


def _between_numbers(words: list[str], first: int, stop: int) -> tuple[int, int]:
    """A full name without the numbers of the table or list around it: *No 8* Ada Roe *60 F40*."""
    cuts = [at for at in range(first, stop) if any(map(str.isdigit, words[at]))]
    parts = [(a + 1, b) for a, b in pairwise([first - 1, *cuts, stop]) if b - a > 2]
    named = (p for p in parts if any(not usage(word).ordinary for word in words[slice(*p)]))
    return max(named, key=lambda p: usage(words[p[0]]).bearers, default=(first, stop))


def _describes(word: str) -> bool:
    lettered = word[0].isalpha() or word.rpartition("-")[2].isalpha()
    return lettered and not usage(word).functional and word not in _joiners()


def _description(words: list[str], language: str) -> int:
    """How many words of a person's name tell what they are: *Norvik Chairman* Ada Roe."""
    for at in reversed(range(len(words) - 1)):
        word, rest = words[at].rstrip("."), words[at + 1 :]
        if word.lower() in titles() and (len(word) > 1 or at == 0):
            # A title stays where it tells the gender, or the name would be one word.
            stays = len(rest) == 1 or titles()[word.lower()].gender
            return at if stays else at + 1
        common = usage(word).lower >= (0.3 if rest[1:] else 0.6) and word[0].isupper()
        if len(word) > 2 and (common or bare(word) != word) and rest[0][0].isupper():
            named = first_name_gender(rest[0], language) or not usage(rest[0]).ordinary
            if named and not first_name_gender(word, language):
                return at + 1
    return 0


def _is_office(words: list[str], language: str) -> bool:
    """*The President of Peru* is another person every few years."""
    own = takewhile(lambda word: word not in name_words("of"), words)
    keys = [word.lower().rstrip(".") for word in own]
    if len(keys) == len(words):
        # The Foreign Minister and the Secretary General, but not Victoria Justice.
        *before, last = keys[:-1] if keys[1:] and keys[-1] == "general" else keys
        post = last in alias_words("posts") and not any(
            first_name_gender(key, language) for key in before[-1:]
        )
        return post or all(key in titles() for key in keys)
    offices = (
        not titles()[key].gender
        if key in titles()
        else usage(key).ordinary and not first_name_gender(key, language)
        for key in keys
    )
    return all(offices)


def _possessor(words: list[str], language: str) -> int:
    """How many words tell where a thing is: *Norway's* Norvik."""
    for at, word in enumerate(words[:-1], 1):
        if bare(word) != word and proper_name(bare(" ".join(words[:at])), language, False).place:
            return at
    return 0


@lru_cache(maxsize=1)
def name_openers() -> frozenset[str]:
    """The words that stand before a name and are no part of it."""
    return name_words("articles").union(alias_entries("openers"))


@lru_cache(maxsize=1)
def _joiners() -> frozenset[str]:
    return name_words("particles").union(name_words("conjunctions"), alias_entries("joiners"))


@cache
def alias_words(key: str) -> frozenset[str]:
    """The words of a list in every language's `aliases.toml`."""
    return frozenset(" ".join(alias_entries(key)).split())


@cache
def conjunction() -> re.Pattern[str]:
    """An *and* between words. An ampersand joins the parts of one name."""
    words = filter(str.isalpha, name_words("conjunctions") | alias_words("conjunctions"))
    return re.compile(f" (?:{'|'.join(sorted(words))}) ")
