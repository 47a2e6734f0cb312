"""Rebuild the tables of `anaphora.analysis.lexicon` from registry packages.

    apt-get install wordnet-base
    micromamba create -y --no-deps -p build/nltk -c conda-forge nltk_data=2022.05.27
    pip download --no-deps -d build/wheels nomquamgender faker
    python scripts/build_lexicon build/nltk/lib/nltk_data build/wheels

The same packages give the same bytes. `corrections.tsv`, which is model-labelled, mends some first
senses and sexes: in WordNet a queen is first an insect.
"""

import argparse
import gzip
import html
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import first_names
import nouns
import wordnet

PACKAGE = Path(__file__).parents[2] / "src/anaphora"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("nltk_data", type=Path, help="the folder that holds corpora/omw-1.4")
    parser.add_argument("wheels", type=Path, help="the folder with the two wheels")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--output", type=Path, default=PACKAGE, help="the package's folder")
    arguments = parser.parse_args()
    wolf = arguments.nltk_data / "corpora/omw-1.4/fra"
    wiktionary = arguments.nltk_data / "corpora/extended_omw/wikt/wn-wikt-fra.tab"
    counts, faker = (wheel(arguments.wheels, name) for name in ("nomquamgender", "faker"))

    network = wordnet.read(arguments.wordnet)
    tables = first_names.tables(counts, faker)
    common = (row for language in ("en", "fr") for row in tables[language]["common-names"])
    given_names = {name.lower() for row in common for name in row[1].split()}
    used: set[str] = set()
    for language, words in (
        ("en", nouns.english(network)),
        ("fr", nouns.french(network, wolf / "wn-data-fra.tab", wiktionary)),
    ):
        own = tables[language]
        own["nouns"] = nouns.common_rows(words, network, language)
        own["proper"] = nouns.proper_rows(words, given_names)
        used.update(name for row in (*own["nouns"], *own["proper"]) for name in row[1].split())
        for name, rows in own.items():
            write(arguments.output / "lang" / language / f"{name}.tsv.gz", rows)

    # Spanish has no rule engines, and takes the genders of first names from the worldwide counts.
    write(arguments.output / "lang/es/common-names.tsv.gz", tables["es"]["common-names"])

    data = arguments.output / "analysis/lexicon/data"
    write(data / "concepts.tsv.gz", network.rows(used))
    cecill = re.sub(r"(?s)<head>.*</head>|<[^>]*>", "", (wolf / "LICENSE").read_text("latin-1"))
    notices = {
        "WordNet 3.0 (concepts, */nouns, */proper)": network.licence,
        "WOLF, Sagot and Fišer 2008 (fr/nouns, fr/proper)": html.unescape(cecill),
        "Wiktionary's contributors, aligned by Bond and Foster 2013 (fr/nouns, fr/proper)": (
            "CC BY-SA 3.0: https://creativecommons.org/licenses/by-sa/3.0/"
        ),
        "nomquamgender (first-names)": licence(counts),
        "Faker (first-names, common-names)": licence(faker),
    }
    sections = (f"{title}\n{'=' * len(title)}\n\n{tidy(text)}\n" for title, text in notices.items())
    opening = "These tables are selected and rearranged from the following works.\n\n"
    (data / "LICENSES.txt").write_text(opening + "\n".join(sections), "utf-8")


def wheel(folder: Path, package: str) -> zipfile.ZipFile:
    found = sorted(folder.glob(f"{package}-*.whl"))
    if not found:
        raise SystemExit(f"{folder} has no {package} wheel. See --help.")
    return zipfile.ZipFile(found[-1])


def licence(package: zipfile.ZipFile) -> str:
    return package.read(next(n for n in package.namelist() if "/LICENSE" in n)).decode()


def tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.strip, text.splitlines()))).strip()


def write(path: Path, rows: Iterable[Sequence[str]]) -> None:
    lines = sorted("\t".join(row).encode() for row in rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(b"\n".join(lines), mtime=0))
    print(f"{path.name}: {len(lines)} rows, {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
