"""First names: worldwide counts, overruled by each language's own lists."""

import json
import re
import zipfile

from anaphora.people.names.given_names import unaccented

LOCALES = {"en": ("en_US", "en_GB"), "fr": ("fr_FR", "fr_BE"), "es": ("es_ES",)}
FEWEST_BEARERS = 100
FEWEST_SOURCES = 4
SURE = 0.9
COMMON = 400

Rows = list[tuple[str, ...]]


def tables(counts: zipfile.ZipFile, faker: zipfile.ZipFile) -> dict[str, dict[str, Rows]]:
    """For each language, `first-names` with their genders, and `common-names` by gender."""
    data = json.loads(counts.read("nomquamgender/name_data.json"))
    world = {
        name: "Fem" if female >= SURE else "Masc" if female <= 1 - SURE else ""
        for name, (sources, bearers, female, *_) in data.items()
        if re.fullmatch("[a-z]{2,}", name)
        and bearers >= FEWEST_BEARERS
        and sources >= FEWEST_SOURCES
    }
    local: dict[str, dict[str, str]] = {}
    common: dict[str, Rows] = {language: [] for language in LOCALES}
    for language, locales in LOCALES.items():
        lists = {gender: _listed(faker, locales, gender) for gender in ("Fem", "Masc")}
        either = set(lists["Fem"]) & set(lists["Masc"])
        local[language] = {}
        for gender, names in lists.items():
            own = [name for name in names if name not in either]
            # The American lists hold only recent births: Jean and Robin stay undecided there.
            sure = [n for n in own if language == "fr" or world.get(n.lower()) == gender]
            local[language] |= dict.fromkeys(map(str.lower, sure), gender)
            agreed = [n for n in sure if world.get(unaccented(n).lower()) == gender]
            main = set(_listed(faker, locales[:1], gender))
            agreed.sort(key=lambda name: (name not in main, -data[unaccented(name).lower()][1]))
            common[language].append((gender, " ".join(agreed[:COMMON])))
    genders: Rows = []
    for name in {*world, *local["en"], *local["fr"]}:
        fallback = world.get(unaccented(name), "")
        row = (name, *(local[language].get(name, fallback) for language in LOCALES))
        if any(row[1:]):
            genders.append(row)
    return {
        language: {
            "first-names": [(row[0], row[column]) for row in genders],
            "common-names": common[language],
        }
        for column, language in enumerate(LOCALES, 1)
    }


def _listed(faker: zipfile.ZipFile, locales: tuple[str, ...], gender: str) -> list[str]:
    """The names in Faker's lists, which are read as text and not run."""
    names = []
    for locale in locales:
        source = faker.read(f"faker/providers/person/{locale}/__init__.py").decode()
        start = source.index(f"first_names_{'female' if gender == 'Fem' else 'male'}")
        names += re.findall(r'"([^\W\d][\w-]+)"', source[start : source.index("\n    )", start)])
    return list(dict.fromkeys(names))
