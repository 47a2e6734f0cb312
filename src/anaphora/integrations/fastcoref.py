"""fastcoref's `predict` interface."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from anaphora.api.options import Options
from anaphora.api.resolver import Resolver
from anaphora.api.result import annotated
from anaphora.formats.suffixes import check_suffix
from anaphora.integrations.words import is_words, unsegmented
from anaphora.model import Document, InputError, Language, SettingsError, Span
from anaphora.store.files import write_atomically


@dataclass(frozen=True, repr=False)
class CorefResult:
    """The clusters of one text. Spans are half-open: characters, or tokens for split input."""

    text: str | Sequence[str]
    _clusters: list[list[Span]]
    text_idx: int = 0

    @property
    def clusters(self) -> list[list[Span]]:
        """Each cluster's mentions, as keys of `char_map`. Ours are the spans themselves."""
        return self.get_clusters(as_strings=False)

    @cached_property
    def char_map(self) -> dict[Span, tuple[int, Span]]:
        """For each mention in `clusters`, its rank in the text and its span."""
        spans = sorted(span for cluster in self._clusters for span in cluster)
        return {span: (rank, span) for rank, span in enumerate(spans)}

    @property
    def reverse_char_map(self) -> dict[Span, tuple[int, Span]]:
        """For each span, its rank in the text and its mention in `clusters`."""
        return self.char_map

    def get_clusters(self, as_strings: bool = True) -> list[list[Any]]:
        """Each cluster's mentions, as strings or as spans."""
        if not as_strings:
            return [list(cluster) for cluster in self._clusters]
        glue = "" if isinstance(self.text, str) else " "
        return [[glue.join(self.text[a:b]) for a, b in cluster] for cluster in self._clusters]

    def __repr__(self) -> str:
        return f"CorefResult(text={self.text[:50]!r}, clusters={self.get_clusters()})"


class FCoref:
    """Stands in for `fastcoref.FCoref`, with the scheme `ontonotes`.

    A language whose model lacks that scheme gets the chains of the scheme `all`. fastcoref's own
    arguments are accepted and have no effect. Pass a `resolver` to choose the engine, language,
    scheme or model.
    """

    def __init__(
        self,
        model_name_or_path: str | None = None,
        device: object = None,
        nlp: object = None,
        enable_progress_bar: bool = False,
        *,
        resolver: Resolver | None = None,
    ) -> None:
        self._resolver = resolver
        self._by_language: dict[Language, Resolver] = {}

    def predict(
        self,
        texts: str | Sequence[str] | Sequence[Sequence[str]],
        is_split_into_words: bool = False,
        max_tokens_in_batch: int | None = None,
        output_file: str | os.PathLike[str] | None = None,
    ) -> Any:
        """Return a list of `CorefResult` for a list of texts, or a single one for a single text.

        Args:
            is_split_into_words: Each text is a list of words, and spans count words.
            output_file: Also write the results to this file, as JSON Lines.

        Example:
            >>> FCoref().predict("Ada lost her key.").get_clusters()
            [['Ada', 'her']]
        """
        single = (
            (bool(texts) and is_words(texts)) if is_split_into_words else isinstance(texts, str)
        )
        batch: list[Any] = [texts] if single else list(texts)
        if not all(is_words(t) if is_split_into_words else isinstance(t, str) for t in batch):
            raise InputError(
                f"these texts do not fit is_split_into_words={is_split_into_words}",
                "Give strings, or lists of words with is_split_into_words=True.",
            )
        check_suffix(Path(output_file or ""), "json")
        results = [CorefResult(text, self._clusters(text), i) for i, text in enumerate(batch)]
        if output_file is not None:
            write_atomically(Path(output_file), "".join(map(_line, results)))
        return results[0] if single else results

    def _clusters(self, text: str | Sequence[str]) -> list[list[Span]]:
        document = Document(text) if isinstance(text, str) else unsegmented(text)
        result = (self._resolver or self._default(Options().language_of(document))).resolve(
            document
        )
        clusters = [[(m.start, m.end) for m in entity.mentions] for entity in result.chains]
        if isinstance(text, str):
            return clusters
        document = annotated(result).document
        return [[document.token_span(*span) for span in cluster] for cluster in clusters]

    def _default(self, language: Language) -> Resolver:
        if language not in self._by_language:
            resolver = Resolver(language=language, scheme="ontonotes")
            try:
                resolver.resolve("")  # Loads the model, which knows its schemes.
            except SettingsError:
                resolver = Resolver(language=language, scheme="all")
            self._by_language[language] = resolver
        return self._by_language[language]


class LingMessCoref(FCoref):
    """Stands in for `fastcoref.LingMessCoref`. It runs the same model as `FCoref`."""


def _line(result: CorefResult) -> str:
    record = {
        "text": result.text,
        "clusters": result.get_clusters(as_strings=False),
        "clusters_strings": result.get_clusters(),
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
