"""Detection of a file's format from its content.

Each test looks for what prose does not have, and not for well-formedness: a broken file goes to
its own reader, which says where it is broken.
"""

import json
import re
from pathlib import Path

from anaphora.formats.catalogue import READABLE, format_for_suffix
from anaphora.formats.sacr import OPENING
from anaphora.formats.source import Source, unix_lines
from anaphora.model import InputError
from anaphora.text.decoding import LARGEST_TEXT

_SAMPLE = 100_000

_OBJECT = re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_OURS = re.compile(r'(?<!\\)"(?:format_version|entities)"\s*:')
_JSONLINES = re.compile(
    r'(?<!\\)"(?:doc_key"\s*:|(?:sentences|cased_words|(?:predicted_)?clusters)"\s*:\s*\[)'
)
_TASK = re.compile(r'(?<!\\)"(?:annotations|predictions|completions)"\s*:\s*\[\s*[\]{0-9]')
_NEW_TASK = re.compile(r'\[\s*\{\s*"data"\s*:\s*\{\s*"text"\s*:')
_TASK_DATA = re.compile(r'(?<!\\)"(?:data"\s*:\s*\{|from_name"\s*:)')
_ENTITIES = re.compile(r'(?=.*\bCOREF(?:_name)?\b)(?=.*\b(?:start_token|byte_onset)\b)[\w\t "]+')
_CONLL = re.compile(r"#\s*(?:begin document(?:\s*$|\s+\(|\s+\S+\s*$)|end document\s*$)")
_CONLLU = re.compile(r"#\s*(?:newdoc(?:\s*$|\s+id\s*=)|(?:sent_id|global\.(?:Entity|columns))\s*=)")
_CONLLU_ROW = re.compile(
    r"[0-9]+(?:[-.][0-9]+)?(?:(?:\t[^\t]+){5}\t(?:[0-9]+|_)(?:\t[^\t]+){1,3}"
    r"|(?: +\S+){2} +(?:[A-Z]+|_) +\S+ +(?:_|\S+=\S+) +(?:[0-9]+|_)(?: +\S+){3})$"
)
_UNIVERSAL_ROW = re.compile(r"[0-9]+(?:\s+\S+){9}\s+\(EntityID=")
_CONLL_ROW = re.compile(r"\S+\s+[0-9]+\s+[0-9]+\s+\S+(?:\s.*)?\s(?:[-_]|[0-9|_]*+[()][0-9|_()]*+)$")
_BRACKETS = re.compile(r"\t(?:[-_]|[0-9|_]*+[()][0-9|_()]*+)$")
_WEBANNO = re.compile(r'"?#FORMAT=WebAnno', re.IGNORECASE)
_BRAT = re.compile(r"T[0-9]+\s+\S+ [0-9]+ [0-9]+(?:;[0-9]+ [0-9]+)*(?:\s|$)")
_BRAT_OTHER = re.compile(r"(?:[RAMNE#][0-9]+|\*)\t")
_MUC_START = re.compile(r"<(?:DOC|TXT|TEXT)(?:\s[^<>]*)?>|<(?i:doc>\s*<doc(?:no|id)>)")
_COREF = re.compile(r"<COREF\s[^<>]*\bID\s*=", re.IGNORECASE)
_REFERENT = re.compile(r"<referent\s[^<>]*\b(?:id|group)\s*=", re.IGNORECASE)
_TEI_ROOT = re.compile(r"<(?:\w+:)?(?:TEI(?:\.2)?|teiCorpus)[\s>]")
_TEI_MENTION = re.compile(r"<(?:rs|name)\s[^<>]*\b(?:id|key|ref)\s*=")
_PAGE = re.compile(r"<!doctype html|<html[\s>]", re.IGNORECASE)
_SACR_COMMENT = re.compile(r"^#(?:textid:|COLOR:\S+=|TOKENIZATION-TYPE:)", re.MULTILINE)
_SACR_CHAIN = re.compile(r"[A-Z][0-9]+")


def format_of(source: Source) -> str:
    """The format of an open input, which is left at its start.

    A file's suffix counts only where its content looks like none of the formats.
    """
    sample = source.stream.read(_SAMPLE)
    if _OBJECT.match(sample.lstrip()):
        sample += source.stream.readline(LARGEST_TEXT)
    source.stream.seek(0)
    sample = unix_lines(sample).lstrip().removeprefix("\ufeff")
    found = _json(sample) or _columns(sample) or _markup(sample, source.path) or _sacr(sample)
    if found:
        return found
    if Path(source.path).suffix.lower() in (".csv", ".tsv") and sample:
        remedy = "To resolve one of its columns, pass --text-field NAME."
        raise InputError("this is a table, not a text or an annotated file", remedy, source.path)
    suggested = format_for_suffix(source.path)
    if suggested is None or suggested not in READABLE or not (sample or suggested == "brat"):
        return "text"
    return suggested


def _json(sample: str) -> str | None:
    if not _OBJECT.match(sample):
        return None
    first = sample.partition("\n")[0]
    for part in (first, sample):
        ours, theirs = _OURS.search(part), _JSONLINES.search(part)
        if ours and ('"format_version"' in part or '"doc_key"' not in part):
            return "json"
        if theirs:
            return "jsonlines"
        if _NEW_TASK.match(part) or (_TASK.search(part) and _TASK_DATA.search(part)):
            return "labelstudio"
    try:
        _, end = json.JSONDecoder().raw_decode(sample)
    except (ValueError, RecursionError):
        return "json" if len(sample) >= _SAMPLE / 2 or '"text"' in first else None
    # Other people's records are refused by the reader; a sentence about an object is prose.
    return "json" if sample[end:].lstrip()[:1] in ("", "{") else None


def _columns(sample: str) -> str | None:
    lines = [line.strip() for line in sample.split("\n", 2000)[:2000] if line.strip()]
    count = next((n for n, line in enumerate(lines) if not line.startswith("#")), len(lines))
    comments = lines[:count]
    rows = [line[:5000] for line in lines[count:] if not line.startswith("#")][:50]

    def most(pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.match(row)) for row in rows) > len(rows) / 2

    if _ENTITIES.fullmatch(sample[:5000].partition("\n")[0]):
        return "entities"
    if _WEBANNO.match(sample):
        return "webanno"
    if any(_CONLL.match(line) for line in comments):
        return "conll"
    if (
        any(_CONLLU.match(line) for line in comments)
        or most(_CONLLU_ROW)
        or any(map(_UNIVERSAL_ROW.match, rows))
    ):
        return "conllu"
    spans = sum(bool(_BRAT.match(row)) for row in rows)
    if spans and spans + sum(bool(_BRAT_OTHER.match(row)) for row in rows) > len(rows) / 2:
        return "brat"
    ends = [match[0] for row in rows if (match := _BRACKETS.search(row))]
    if most(_CONLL_ROW) or (len(ends) > 0.8 * len(rows) and "(" in "".join(ends)):
        return "conll"
    return None


def _markup(sample: str, path: str) -> str | None:
    if _PAGE.match(sample):
        raise InputError("this is a web page, not a text", "Pass --markup html.", path)
    tagged = sample.startswith("<")
    if _REFERENT.search(sample) and (tagged or "</referent>" in sample):
        return "xrenner"
    if _MUC_START.match(sample) or (_COREF.search(sample) and (tagged or "</COREF>" in sample)):
        return "muc"
    if sample.startswith("<?xml") or (
        tagged and (_TEI_ROOT.search(sample) or "<!ENTITY" in sample)
    ):
        return "tei"
    closed = "</rs>" in sample or "</name>" in sample
    return "tei" if _TEI_MENTION.search(sample) and (tagged or closed) else None


def _sacr(sample: str) -> str | None:
    if _SACR_COMMENT.search(sample):
        return "sacr"
    openings = list(OPENING.finditer(sample))
    marked = sum(bool(m[2] and '"' in m[2]) or bool(_SACR_CHAIN.fullmatch(m[1])) for m in openings)
    # Chains that were given names, such as {Ada Ada} and {Ada she}, have no telling shape.
    named = [m[1] for m in openings if m[1][0].isupper()]
    repeated = len(named) >= 3 and len(named) == sample.count("{") > len(set(named)) > 1
    spoken = "#speaker:" in sample and len(named) == sample.count("{") > 0
    return "sacr" if marked > sample.count("{") / 2 or repeated or spoken else None
