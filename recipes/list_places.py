"""Write each language's `places.tsv` from Unicode CLDR: python -m recipes.list_places

It needs Babel. A row holds the English name of a country, a continent or a time zone's city, and
its name in the language. English gets the first two kinds alone.
"""

from babel import Locale

from anaphora import lang
from anaphora.store.files import write_atomically

NO_PLACES = ("001", "019", "EZ", "QO", "XA", "XB", "ZZ")
"""The world, the Americas (which French and Spanish call America), and CLDR's placeholders."""


def places(language: str) -> dict[str, str]:
    own, english = Locale(language), Locale(lang.DEFAULT)
    found = {
        english.territories[code]: name
        for code, name in own.territories.items()
        if code not in NO_PLACES and code in english.territories
    }
    taken = set(found.values())
    for zone, about in own.time_zones.items() if language != lang.DEFAULT else ():
        city = english.time_zones.get(zone, {}).get("city") or zone.rpartition("/")[2]
        name = about.get("city", ",")
        if "," not in name and name not in taken and not zone.startswith(("Etc", "Antarctica")):
            found.setdefault(city.replace("_", " "), name)
    return {key: name for key, name in found.items() if "(" not in key + name}


if __name__ == "__main__":
    for language in lang.LANGUAGES:
        rows = "".join(f"{key}\t{name}\n" for key, name in sorted(places(language).items()))
        write_atomically(lang.resource(language, "language.toml").with_name("places.tsv"), rows)
