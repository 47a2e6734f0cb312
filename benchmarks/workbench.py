"""What the workbench saves an annotator, and what an edit costs in a novel."""

import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from anaphora import formats
from anaphora.api.options import Options
from anaphora.formats.project.layer import Layer
from anaphora.formats.project.rows import Row, annotation_rows
from anaphora.formats.project.store import Project
from anaphora.model import Annotated, Annotation, Document, Span
from anaphora.scoring.assignment import assign
from anaphora.service.engines import Choice, Engines
from anaphora.text.decoding import read_text
from anaphora.workbench.candidates import rank
from anaphora.workbench.differences import by_span
from anaphora.workbench.editor import Editor
from anaphora.workbench.importing import Incoming, add_documents
from anaphora.workbench.layers import Layers
from benchmarks.common import corpus, table, tokens_only
from tests.workbench.driving import ABSENT, INSTALLED, LAPTOP, Server, answer, browser, settle

NOVEL = "raw/en/1342_pride_and_prejudice.txt"
ACTIONS = ("add", "reject", "resize", "attach")


@contextmanager
def scratch_project() -> Iterator[tuple[Project, Layers]]:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder, "project.db"), create=True)
        yield project, Layers(project, Engines(Options()))


def add_text(project: Project, document: Document, layer: str) -> int:
    return add_documents(project, [Incoming(Annotated(document, Annotation()))], layer)[0]


def propose(store: Layers, layer: int) -> None:
    store.adopt(layer, store.open(layer)["revision"], store.propose(layer, Choice()))


def overlap(one: Span, other: Span) -> float:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return shared / (max(one[1], other[1]) - min(one[0], other[0]))


def side(rows: Iterable[Row]) -> dict[Span, int]:
    return {span: row.entity for span, row in by_span(rows).items()}


def pairing(ours: dict[Span, int], key: dict[Span, int]) -> dict[int, int]:
    """For each entity of the key, the one of ours from which the fewest mentions must move."""
    shared = defaultdict(Counter)
    for span, entity in key.items():
        if span in ours:
            shared[entity][ours[span]] += 1
    return assign(shared)


def replay(layer: Layer, key: dict[Span, int]) -> Counter[str]:
    """Turn a layer into the key with the workbench's own edits, and count them."""
    editor, done = Editor(layer), Counter[str]()
    ids = {row.span: row.id for row in layer.mentions()}
    missing, extra = key.keys() - ids.keys(), ids.keys() - key.keys()
    pairs = ((share, a, b) for a in extra for b in missing if (share := overlap(a, b)) > 0)
    for _, wrong, right in sorted(pairs, reverse=True):
        if wrong in ids and right not in ids:
            ids[right] = ids.pop(wrong)
            editor.resize(ids[right], right)
            done["resize"] += 1
    for span in sorted(ids.keys() - key.keys()):
        editor.reject(ids[span])
        done["reject"] += 1

    homes = pairing(side(layer.mentions()), key)
    for span in sorted(key):
        added = span not in ids
        row = editor.add(span) if added else layer.mention(ids[span])
        done["add"] += added
        if added:
            homes.setdefault(key[span], row.entity)
        if (home := homes.get(key[span])) != row.entity:
            if home is not None:
                offered = [ranked.entity for ranked in rank(layer, span)]
                done.update(asked=1, first=offered[:1] == [home], offered=home in offered)
            editor.attach(row.id, home)
            homes[key[span]] = layer.mention(row.id).entity
            done.update(attach=1, joined=added)

    reached = side(layer.mentions())
    if reached != {span: homes[entity] for span, entity in key.items()} or len(
        set(reached.values())
    ) != len(homes):
        sys.exit(f"The replay did not reach the key of {layer.document.id}.")
    return done


def corrections() -> str:
    totals = {"Nothing": Counter[str](), "The default engine": Counter[str]()}
    with scratch_project() as (project, store):
        for document, annotation in formats.read(corpus("gum/dev")):
            key = side(annotation_rows(annotation, document, "linked"))
            for start, total in totals.items():
                layer = add_text(project, tokens_only(document), start)
                if start != "Nothing":
                    propose(store, layer)
                with project.transaction(write=True) as transaction:
                    total += replay(transaction.layer(layer), key)
    sums = {start: sum(total[action] for action in ACTIONS) for start, total in totals.items()}
    fused = {start: sums[start] - total["joined"] for start, total in totals.items()}
    rows = [
        [
            start,
            *(f"{total[action]:,}" for action in ACTIONS),
            f"{sums[start]:,} (**{sums[start] / sums['Nothing']:.0%}**)",
            f"{fused[start]:,} ({fused[start] / fused['Nothing']:.0%})",
            f"{total['first'] / total['asked']:.0%}, {total['offered'] / total['asked']:.0%}",
        ]
        for start, total in totals.items()
    ]
    header = "Actions", "With add and attach as one", "Right entity first, among the nine"
    return table(["Starting from", *map(str.capitalize, ACTIONS), *header], rows)


EDITS = {"Confirm": "Enter", "Attach": "1", "Resize": "]", "Reject": "x", "Undo": "z"}
BUSY = "Confirm, while the novel is being resolved"
ROUNDS = 20

_TIMED = """async (key) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const view = document.querySelector(".annotate");
  await painted();
  const start = performance.now();
  await new Promise((done) => {
    const watcher = new MutationObserver(() => view.hasAttribute("data-busy") || done());
    watcher.observe(view, { attributes: true });
    view.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  await painted();
  return performance.now() - start;
}"""
_SCROLLED = """async (share) => {
  const reader = document.querySelector(".reader");
  const { left, top, width, height } = reader.getBoundingClientRect();
  const start = performance.now();
  reader.scrollTop = share * (reader.scrollHeight - height);
  do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  while (document.elementFromPoint(left + width / 2, top + height / 2).matches(".page:empty"));
  return performance.now() - start;
}"""


def explore(page: Page, address: str) -> dict[str, list[float]]:
    """Open a layer, scroll about, and stop on a mention in its middle."""
    start = time.perf_counter()
    page.goto(address)
    page.locator(".mention").first.wait_for()
    times = {"Open": [1000 * (time.perf_counter() - start)]}
    times["Scroll to a new place"] = [page.evaluate(_SCROLLED, n * 0.37 % 1) for n in range(20)]
    page.evaluate(_SCROLLED, 0.5)
    page.locator(".mention").nth(20).click()
    return times


def timed(page: Page, key: str) -> float:
    """Go to the next mention and press a key there."""
    page.keyboard.press("j")
    settle(page)
    page.locator(".candidates:not(.stale)").wait_for()
    return page.evaluate(_TIMED, key)


def edits() -> str:
    if not INSTALLED:
        sys.exit(ABSENT)
    novel = read_text(corpus(NOVEL))
    texts = "".join(re.findall(r"\S+\s*", novel)[:2000]), novel
    with scratch_project() as (project, store):
        layers = [add_text(project, Document(text, f"{len(text)}"), "key") for text in texts]
        for layer in layers:
            propose(store, layer)
        sizes = [len(store.open(layer)["mentions"]) for layer in layers]
        with Server(project.path) as server, browser() as driven:
            pages = {layer: driven.new_page(viewport=LAPTOP) for layer in layers}
            times = {
                page: explore(page, f"{server.url}/#annotate/{n}") for n, page in pages.items()
            }
            for _, (name, key), page in product(range(ROUNDS), EDITS.items(), times):
                times[page].setdefault(name, []).append(timed(page, key))
            answer(pages[layers[1]], "R")
            for _, page in product(range(5), times):
                times[page].setdefault(BUSY, []).append(timed(page, "Enter"))
            if not pages[layers[1]].locator(".toast.job").count():
                sys.exit("The novel was resolved before the edits were timed.")
    short, long = ({name: median(own[name]) for name in own} for own in times.values())
    ratios = {name: f"{long[name] / short[name]:.2f}" for name in (*EDITS, BUSY)}
    rows = [[n, f"{short[n]:,.0f} ms", f"{long[n]:,.0f} ms", ratios.get(n, "")] for n in short]
    header = (
        f"{len(text.split()):,} words, {size:,} mentions"
        for text, size in zip(texts, sizes, strict=True)
    )
    return table(["", *header, "Ratio"], rows)


FIGURES = {"corrections": corrections, "edits": edits}
