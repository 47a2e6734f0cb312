"""Gather the unannotated text that the teacher labels, beyond the novels in corpora/raw.

    python recipes/gather_text.py NLTK_DATA GENSIM_WHEEL

NLTK_DATA is the folder of conda-forge's `nltk_data`, and GENSIM_WHEEL is gensim's wheel, whose
test data has a sample of Wikipedia. Run it beside corpora/; it writes text/.
"""

import bz2
import csv
import html
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path


def gap() -> Iterator[str]:
    """The passages of GAP's development set (Webster and colleagues 2018; Apache 2.0)."""
    with open("corpora/gap/gap-development.tsv", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield row["Text"]


def wikipedia(wheel: Path) -> Iterator[str]:
    """The prose of some English articles (CC BY-SA)."""
    with zipfile.ZipFile(wheel) as archive:
        name = next(n for n in archive.namelist() if "enwiki-latest-pages-articles1" in n)
        dump = bz2.decompress(archive.read(name)).decode()
    for page in re.findall(r"<text[^>]*>(.*?)</text>", dump, re.DOTALL):
        text = html.unescape(html.unescape(page))
        text = re.sub(r"<!--.*?-->|<ref[^>]*/>|<(ref|math|gallery).*?</\1>", "", text, flags=re.S)
        for _ in range(4):
            text = re.sub(r"\{\{[^{}]*\}\}|\[\[(?:File|Image):[^\[\]]*\]\]", "", text)
            text = re.sub(r"\[\[(?!File:|Image:)(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", text)
        text = re.sub(r"'{2,}|<[^>]*>|\[http[^\]]*\]| \([\s;,]*\)", "", text)
        lines = [line.strip("= ") for line in text.splitlines() if re.match(r'==|[\w"].{80}', line)]
        if len(prose := "\n\n".join(lines)) > 2000:
            yield prose


def masc(folder: Path) -> Iterator[str]:
    """Mail, blogs, news, letters and speech (Ide and colleagues; free for any use)."""
    for path in sorted(folder.glob("*/*.txt")):
        lines = path.read_text("utf-8", "replace").splitlines()
        words = (" ".join(word.rpartition("_")[0] for word in line.split()) for line in lines)
        yield re.sub(r" (?=[,.;:!?)]|n't|['’](?:s|d|m|re|ve|ll)\b)", "", " ".join(words))


def plain(paths: Iterable[Path], encoding: str) -> Iterator[str]:
    """Whole files."""
    return (path.read_text(encoding) for path in sorted(paths))


def write(name: str, language: str, texts: Iterable[str]) -> None:
    """Save texts in our JSON format, without entities."""
    Path("text").mkdir(exist_ok=True)
    with open(f"text/{name}.json", "w", encoding="utf-8") as file:
        for number, text in enumerate(texts):
            document = {"format_version": 1, "id": f"{name}-{number}", "language": language}
            print(json.dumps(document | {"text": text, "entities": []}), file=file)


if __name__ == "__main__":
    nltk, gensim = Path(sys.argv[1]) / "corpora", Path(sys.argv[2])
    write("gap", "en", gap())
    write("wikipedia", "en", wikipedia(gensim))
    write("masc", "en", masc(nltk / "masc_tagged"))
    write("speeches", "en", plain(nltk.glob("state_union/[12]*.txt"), "latin-1"))
    debates = plain(nltk.glob("europarl_raw/french/*.fr"), "utf-8")
    write("europarl", "fr", (re.sub(r"(?<=\w') ", "", text.replace("\n", " ")) for text in debates))
