"""What a worker does with one document."""

import hashlib
import io
import pickle
from dataclasses import replace
from pathlib import Path

from anaphora.api.options import Options
from anaphora.api.resolver import resolver_for
from anaphora.corpus.inputs import Task, digest_of, unforeseen
from anaphora.corpus.journal import Outcome
from anaphora.corpus.products import Product
from anaphora.lang import LANGUAGES, model_folder
from anaphora.model import AnaphoraError, Character, InputError, Mention


class Job:
    """Resolves a task and renders the result. Its resolver loads a model on first need."""

    def __init__(
        self,
        options: Options,
        product: Product,
        *,
        given_mentions: bool = False,
        characters: tuple[Character, ...] = (),
    ) -> None:
        self.product = product
        self._options = _anchored(options)
        self._resolver = resolver_for(self._options)
        self._given_mentions = given_mentions
        self._characters = characters

    def __call__(self, task: Task | InputError) -> Outcome:
        """Faults of the document end up in the outcome; those of the set-up are raised."""
        if isinstance(task, InputError):
            return Outcome("", {}, str(task))
        try:
            result = self._resolver.resolve(
                task.annotated.document, mentions=self._mentions(task), characters=self._characters
            )
            return Outcome(result.id, self.product.render(result, task))
        except AnaphoraError as error:
            # An error that names a file is about a lexicon or a model, and would strike them all.
            if not isinstance(error, InputError) or error.path is not None:
                raise
            return failure(task, error)
        except Exception as error:
            return failure(task, unforeseen(error, task.annotated.document.id))

    def digest(self) -> str:
        """What tells this job from any other that would give different output."""
        options = self._options
        files = [getattr(source.veto, "path", None) for source in options.sources]
        files += [options.lexicon, *self._model_files()]
        settings = [
            [options.signature(language) for language in LANGUAGES],
            digest_of(filter(None, files)),
            (options.language, options.pipeline, self._given_mentions, self._characters),
            self.product,
        ]
        pickled = io.BytesIO()
        pickler = pickle.Pickler(pickled, protocol=5)
        pickler.fast = True  # With no memo, equal values give equal bytes.
        pickler.dump(settings)
        return hashlib.sha256(pickled.getvalue()).hexdigest()

    def _model_files(self) -> list[Path]:
        """The files of the user's own model, or of each shipped one that the job may use."""
        model = self._options.model
        if model and model.is_dir():
            return sorted(model.rglob("*"))
        codes = LANGUAGES if self._options.engine == "learned" else ()
        folders = (model_folder(code, str(model or "model")) for code in codes)
        return [path for folder in folders if folder for path in sorted(folder.rglob("*"))]

    def _mentions(self, task: Task) -> list[Mention] | None:
        if not self._given_mentions:
            return None
        document, annotation = task.annotated
        marked = annotation or document.tokens or (document.layout and not document.markup)
        if not marked and document.text.strip():
            raise InputError(
                "plain text marks no mentions", "Give an annotated file, or drop --given-mentions."
            )
        return annotation.mentions()


def failure(task: Task | InputError, error: AnaphoraError) -> Outcome:
    """The outcome of a task that met this error."""
    if isinstance(task, InputError):
        return Outcome("", {}, str(task))
    placed = InputError(error.cause, error.remedy, task.path, task.line or error.line)
    return Outcome(task.annotated.document.id, {}, str(placed))


def _anchored(options: Options) -> Options:
    """The options with absolute paths, as a cluster's workers have another working folder."""
    pipeline, model = options.pipeline, options.model
    if pipeline and Path(pipeline).is_dir():
        pipeline = str(Path(pipeline).absolute())
    return replace(
        options,
        model=model.absolute() if model and model.is_dir() else model,
        lexicon=options.lexicon and options.lexicon.absolute(),
        pipeline=pipeline,
    )
