"""The spaCy component. spaCy imports this module for every pipeline, so it stays light."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from anaphora.lang import LANGUAGES
from anaphora.model import Entity

_PREFIX = "coref_clusters_"


class Component:
    """Fills `doc.spans["coref_clusters_1"]` onwards, a group for each entity."""

    def __init__(self, choices: dict[str, Any], singletons: bool, extensions: bool) -> None:
        from anaphora.api.resolver import Resolver

        self._choices = choices
        self._resolver = Resolver(**choices)
        self._singletons = singletons
        self._extensions = extensions
        if extensions:
            _declare_extensions()

    def __call__(self, doc: Doc, resolve_text: bool | None = None) -> Doc:
        """Add the span groups. `resolve_text`, from `component_cfg`, sets `doc._.resolved_text`."""
        result = self._resolver.resolve(doc.text)
        for key in _keys(doc):
            del doc.spans[key]
        groups = (_group(doc, entity) for entity in result.entities)
        kept = (group for group in groups if len(group) > (0 if self._singletons else 1))
        for number, group in enumerate(kept, 1):
            group.name = f"{_PREFIX}{number}"
            doc.spans[group.name] = group
        if self._extensions or resolve_text:
            _declare_extensions()  # Again, for a component that was unpickled in a new process.
        if self._extensions if resolve_text is None else resolve_text:
            doc._.resolved_text = result.rewrite(every=True).text
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy the user's own model, if any. The pipeline's configuration holds all the rest."""
        model, copy = self._choices["model"], Path(path) / "model"
        if model and Path(model).resolve() != copy.resolve():
            shutil.copytree(model, copy, dirs_exist_ok=True)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        """Use the model that was saved with the pipeline, if any."""
        from anaphora.api.resolver import Resolver

        if (copy := Path(path) / "model").is_dir():
            self._choices = {**self._choices, "model": copy}
            self._resolver = Resolver(**self._choices)
        return self


@Language.factory(
    "anaphora",
    assigns=["doc.spans"],
    default_config={
        "engine": None,
        "language": None,
        "scheme": None,
        "preset": None,
        "settings": {},
        "types": [],
        "model": None,
        "threads": 1,
        "singletons": False,
        "extensions": False,
    },
)
def make_component(
    nlp: Language,
    name: str,
    engine: str | None,
    language: str | None,
    scheme: str | None,
    preset: str | None,
    settings: dict[str, Any],
    types: list[str],
    model: str | None,
    threads: int,
    singletons: bool,
    extensions: bool,
) -> Component:
    """The factory behind `nlp.add_pipe("anaphora")`."""
    choices = {
        "engine": engine,
        "language": language or (nlp.lang if nlp.lang in LANGUAGES else None),
        "scheme": scheme,
        "preset": preset,
        "settings": settings,
        "types": types,
        "model": model,
        "threads": threads,
    }
    return Component(choices, singletons, extensions)


def _group(doc: Doc, entity: Entity) -> SpanGroup:
    """The entity on spaCy's tokens, where two mentions may widen to the same span."""
    found = {}
    for mention in entity.mentions:
        zero = mention.start == mention.end
        span = doc.char_span(mention.start, mention.end + zero, alignment_mode="expand")
        if span is not None:
            span = span[:0] if zero else span
            found[span.start, span.end] = span, mention.confidence
    attrs = {
        "name": entity.name,
        "type": entity.type,
        "confidences": [confidence for _, confidence in found.values()],
    }
    return SpanGroup(doc, attrs=attrs, spans=[span for span, _ in found.values()])


def _keys(doc: Doc) -> list[str]:
    return [key for key in doc.spans if key.startswith(_PREFIX)]


def _clusters(doc: Doc) -> list[list[tuple[int, int]]]:
    return [[(span.start_char, span.end_char) for span in doc.spans[key]] for key in _keys(doc)]


def _declare_extensions() -> None:
    Doc.set_extension("coref_clusters", getter=_clusters, force=True)
    Doc.set_extension("resolved_text", default=None, force=True)
