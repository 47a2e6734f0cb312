"""All that a resolver is made from, as one value that can be sent to a worker."""

import hashlib
import os
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from anaphora import lang
from anaphora.engines import registry
from anaphora.engines.protocol import Setup
from anaphora.model import ENTITY_TYPES, SCHEMES, Document, Language, Scheme, SettingsError, choose
from anaphora.model.version import __version__
from anaphora.settings import Catalogue, KnowledgeSource, Settings, Value
from anaphora.settings.source import show

MODEL_VARIABLE = "ANAPHORA_MODEL"
_DEVICE = re.compile(r"cpu|mps|cuda(:\d{1,2})?")


@dataclass(frozen=True)
class Options:
    """Checked choices. `Resolver` documents each of them."""

    engine: str = registry.DEFAULT_ENGINE
    language: Language | None = None
    scheme: Scheme = "all"
    preset: str = "default"
    changes: Settings = field(default_factory=dict)
    types: tuple[str, ...] = ()
    model: Path | None = None
    pipeline: str | None = None
    trees: bool = False
    lexicon: Path | None = None
    threads: int = 1
    device: str | None = None
    sources: tuple[KnowledgeSource, ...] = ()
    fetch: bool = False
    config: Path | None = field(default=None, compare=False)
    """The settings file that was read."""

    def __post_init__(self) -> None:
        choose("engine", self.engine, registry.ENGINES)
        choose("scheme", self.scheme, SCHEMES)
        if self.language is not None:
            lang.checked(self.language)
        if self.language and not self.model and self.language not in lang.served():
            raise SettingsError(
                f"without a model, anaphora reads only {lang.listed(codes=lang.served())}",
                f"For {lang.name(self.language)}, use the engine learned with --model large.",
            )
        if self.device is not None and not _DEVICE.fullmatch(self.device):
            remedy = "Choose from: cpu, cuda, mps, or one of several GPUs, such as cuda:1."
            raise SettingsError(f"unknown device {self.device!r}", remedy)
        for name in self.types:
            choose("entity type", name, ENTITY_TYPES)
        if self.threads < 1:
            raise SettingsError(f"threads cannot be {self.threads}", "Choose 1 or more.")
        if self.engine != "learned" and (self.model or self.device not in (None, "cpu")):
            raise SettingsError(f"{self.engine} takes no model or GPU", "Use the engine learned.")
        if self.engine == "learned" and (self.pipeline or self.trees or self.lexicon):
            raise SettingsError(
                "the engine learned uses no pipeline, trees or lexicon",
                "Choose activation, similarity or focus.",
            )
        self.settings(self.language or lang.DEFAULT)

    @classmethod
    def configured(
        cls,
        config: Path | None,
        engine: str | None,
        language: str | None,
        scheme: str | None,
        preset: str | None,
        changes: Settings,
        sources: tuple[KnowledgeSource, ...],
        model: Path | None = None,
    ) -> "Options":
        """Options from a settings file, if there is one, overridden by what is given here."""
        base = cls(engine or registry.DEFAULT_ENGINE, sources=sources, model=model)
        if config is not None:
            if preset is not None:
                raise SettingsError(
                    "a settings file names its own preset", "Give one or the other."
                )
            base = base._from_file(config, engine)
        if base.engine == "learned" and not model and (usual := os.environ.get(MODEL_VARIABLE)):
            model = Path(usual)
        return replace(
            base,
            model=model,
            language=language or base.language,
            scheme=choose("scheme", scheme, SCHEMES) if scheme else base.scheme,
            preset=preset or base.preset,
            changes={**base.changes, **changes},
        )

    def _from_file(self, path: Path, engine: str | None) -> "Options":
        from anaphora.settings.files import parse_config
        from anaphora.text.decoding import read_text

        config = parse_config(read_text(path), path)
        if engine and config.engine and engine != config.engine:
            raise SettingsError(
                f"these settings are for {config.engine}, not {engine}", "Name no engine.", path
            )
        try:
            return replace(
                self,
                engine=config.engine or self.engine,
                language=config.language,
                scheme=config.scheme or "all",
                preset=config.preset,
                changes=config.settings,
                config=path,
            )
        except SettingsError as error:
            raise SettingsError(error.cause, error.remedy, path) from None

    @property
    def plugins(self) -> list[Path]:
        """The files that the user's own sources came from."""
        paths = (getattr(source.veto, "path", None) for source in self.sources)
        return list(dict.fromkeys(filter(None, paths)))

    @property
    def files(self) -> list[Path]:
        """Every file and folder that these options name, for the guard."""
        pipeline = Path(self.pipeline) if self.pipeline else None
        return list(filter(None, (self.config, self.model, pipeline, self.lexicon, *self.plugins)))

    def detect(self, document: Document) -> Document:
        """The document with the language to read it in: the chosen one, or else the detected one.

        Raises:
            LanguageError: If the model does not read that language.
        """
        from anaphora.text.detection import check_spaced, detected

        known = self._languages
        # Detection takes many a small language for its larger neighbour.
        only = known[0] if known and known[0] not in lang.served() else None
        if language := self.language or only:
            document = replace(document, language=language)
        else:
            document = detected(document, known)
        check_spaced(document, document.language)
        return document

    def language_of(self, document: Document) -> Language:
        """The language that `detect` gives a document."""
        return self.detect(document).language or lang.DEFAULT

    @cached_property
    def _languages(self) -> tuple[Language, ...] | None:
        """The languages that the model reads, its main one first; None if it reads any."""
        if self.model is None or not self.model.is_dir():
            return None if str(self.model) == "large" else lang.served()
        from anaphora.engines.learned.folder import describe

        about = describe(self.model)
        return None if about.any_language else (about.language, *about.others)

    def catalogue(self, language: Language) -> Catalogue:
        """The engine's knowledge sources, with the user's own."""
        return registry.catalogue(self.engine, language).extended(self.sources)

    def settings(self, language: Language) -> dict[str, Value]:
        """The value of every knowledge source."""
        return self.catalogue(language).settings(self.preset, self.changes)

    def setup(self, language: Language) -> Setup:
        """What the engine is built with."""
        return Setup(
            language=language,
            scheme=self.scheme,
            pipeline=self.pipeline,
            trees=self.trees,
            lexicon=self.lexicon,
            model=self.model,
            threads=self.threads,
            device=None if self.device == "cpu" else self.device,
            sources=self.sources,
            settings=self.settings(language),
            fetch=self.fetch,
        )

    def signature(self, language: Language, weights: str = "") -> str:
        """What decides a result, in one line. Digests stand for the settings and the weights."""
        own = sorted(self.settings(language).items())
        values = ",".join(f"{k}={show(v)}" for k, v in own)
        fields = {
            "engine": self.engine,
            "lang": language,
            "scheme": self.scheme,
            "preset": self.preset,
            "settings": hashlib.sha256(values.encode()).hexdigest()[:8],
            "types": "+".join(self.types),
            "model": self.model and self.model.name,
            "weights": weights[:12],
            "device": self.setup(language).device,
            "pipeline": "trees" if self.trees else self.pipeline and Path(self.pipeline).name,
            "lexicon": self.lexicon and self.lexicon.name,
            "version": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in fields.items() if value)
