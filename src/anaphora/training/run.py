"""One training run, from a recipe to a model's folder."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers

from anaphora import fitted, lang
from anaphora.engines.learned.assembly import assemble
from anaphora.engines.learned.folder import ADAPTERS, FILES, TOKENIZER, located, shipped
from anaphora.engines.learned.network.adapters import accelerate, smooth
from anaphora.model import SCHEMES, Cache, Language, SettingsError
from anaphora.store.cache import DiskCache
from anaphora.training import corpora
from anaphora.training.blending import choose_blend, origin
from anaphora.training.calibration import calibrate
from anaphora.training.checkpoint import Checkpoint
from anaphora.training.debiasing import neutralise
from anaphora.training.distillation import LABELS, Teacher, passages_of
from anaphora.training.edits import Corpus, fit_edits
from anaphora.training.evaluation import quick_score
from anaphora.training.examples import TYPE, Example
from anaphora.training.export import export
from anaphora.training.fitting import Report, fit
from anaphora.training.grafting import graft, matcher
from anaphora.training.languages import serving
from anaphora.training.model import WEIGHTS, Model, from_encoder, from_folder
from anaphora.training.prediction import predict
from anaphora.training.pruning import prune, restore
from anaphora.training.recipe import Recipe
from anaphora.training.sampling import Batches
from anaphora.training.speakers import refit

WRITTEN = (*FILES, WEIGHTS)
"""The files that a run may replace or remove in its folder."""

_FEWEST_STEPS = 50
_OFF_THE_GRID = 2000
"""Steps after which weights that began as int8 have moved enough to go to their nearest level."""
_NEEDS = {"adapters": "encoder", "borrow_heads": "encoder", "frozen": "adapters"}
_NEEDS |= {"restore": "vocabulary", "blends": "dev", "blend_with": "blends", "states": "teacher"}


def train(
    recipe: Recipe,
    folder: Path,
    say: Callable[[str], None],
    report: Report,
    device_name: str | None = None,
    threads: int | None = None,
) -> None:
    """Train, resuming from the folder's checkpoint if it has one, and write the model there."""
    _check(recipe, folder)
    device = _device(device_name)
    if threads:
        torch.set_num_threads(max(1, threads))
    # cuDNN plans its attention anew for each shape, and no two batches have the same.
    torch.backends.cuda.enable_cudnn_sdp(False)
    # Sharp attention gives numbers near zero, on which a CPU is many times slower.
    torch.set_flush_denormal(True)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    language = recipe.language or corpora.main_language(recipe.train[0])
    examples = _examples(recipe, language, device, report)
    for corpus in recipe.dev:
        corpora.annotated_documents(corpus)
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(recipe.seed)
    donor = from_folder(shipped(language)) if recipe.borrow_heads else None
    model = _first_model(recipe, language, [example for example, _ in examples], donor)
    before = origin(model, recipe, language) if recipe.blends else {}
    model.move(device)

    words = sum(len(example.words) for example, _ in examples)
    steps = recipe.steps or max(_FEWEST_STEPS, math.ceil(recipe.epochs * words / recipe.batch))
    checkpoint = Checkpoint(folder, _fingerprint(recipe, examples))
    verb = "Resuming" if checkpoint.path.exists() else "Training"
    place = "GPU" if device.type == "cuda" else "CPU"
    say(f"{verb} on {words:,} words of {len(examples):,} texts, on the {place}.")
    batches = Batches(examples, model.vocabulary, recipe, _widest_window(model))
    _prepare(model, donor, recipe, batches, fresh=not checkpoint.path.exists())
    model.network.matcher = matcher(model, [example for example, _ in examples])
    steps = fit(model.network, batches, recipe, steps, checkpoint, report)
    model.network.matcher = None
    say(f"Trained for {steps:,} steps.")
    model.dequantised &= steps < _OFF_THE_GRID
    if recipe.augment and not model.description.base:
        neutralise(model)
    if recipe.blends:
        choose_blend(model, before, recipe, say)

    for corpus in recipe.dev:
        score = quick_score(model, corpus, language)
        say(f"{corpus.path}: CoNLL F1 {100 * score:.1f} before export")
    _write(model, folder, recipe.export)
    checkpoint.path.unlink(missing_ok=True)
    if recipe.export and model.description.base:
        assemble(folder, model.description.base)
    if recipe.export and recipe.dev:
        with TemporaryDirectory() as encodings:
            _fit_scorers(folder, recipe, language, DiskCache(Path(encodings)), say)


def _fit_scorers(
    folder: Path, recipe: Recipe, main: Language, cache: Cache, say: Callable[[str], None]
) -> None:
    """Fit what weighs an exported model's links, speakers and edits, each on the ones before."""
    for path, score in calibrate(folder, recipe.dev, cache).items():
        say(f"{path}: CoNLL F1 {100 * score:.1f}")
    if speeches := refit(folder, recipe.train, main):
        say(f"Fitted the speakers' weights on {speeches:,} speeches.")
    # `rewrite` reads in the scheme `all`, and the key of another would call right edits wrong.
    judges = [corpus for corpus in recipe.dev if corpus.scheme == "all"]
    for language in dict.fromkeys(corpus.language or main for corpus in judges):
        own = (corpus for corpus in judges if (corpus.language or main) == language)
        dev = [Corpus(corpora.annotated_documents(corpus), corpus.partial) for corpus in own]
        for kind, count in fit_edits(folder, language, [], dev, cache).items():
            say(f"Calibrated the edits of a {kind} in {lang.name(language)} on {count:,}.")


def _check(recipe: Recipe, folder: Path) -> None:
    if not recipe.train:
        raise SettingsError("there is nothing to train on", "Name a corpus or a recipe.")
    if recipe.encoder and recipe.start:
        raise SettingsError("a model has its own encoder", "Give an encoder or a model, not both.")
    if recipe.layers and not recipe.encoder:
        raise SettingsError("only a new encoder can be cut", "Give an encoder, or no `layers`.")
    for key, needed in _NEEDS.items():
        if getattr(recipe, key) and not getattr(recipe, needed):
            raise SettingsError(f"`{key}` needs `{needed}`", f"Give both, or no `{key}`.")
    if recipe.blends and recipe.encoder:
        raise SettingsError("a new encoder has no trained weights to blend", "Leave `blends` out.")
    if recipe.adapters and recipe.vocabulary:
        raise SettingsError("adapters leave the vocabulary whole", "Leave `vocabulary` out.")
    if bool(recipe.raw) != bool(recipe.teacher):
        raise SettingsError("raw text and a teacher go together", "Give both or neither.")
    if unknown := {c.scheme for c in recipe.dev} - {c.scheme for c in recipe.train}:
        raise SettingsError(f"no training corpus has the scheme {min(unknown)}", "Check `dev`.")
    if folder.is_file():
        raise SettingsError("this is a file", "Name a folder for the model.", folder)


def _device(name: str | None) -> torch.device:
    if name not in (None, "cpu", "cuda"):
        raise SettingsError(f"unknown device {name!r}", "Choose from: cpu, cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise SettingsError("torch finds no GPU", "Use --device cpu.")
    return torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))


def _examples(
    recipe: Recipe, language: Language, device: torch.device, report: Report
) -> list[tuple[Example, float]]:
    examples = corpora.weighted(recipe.train, language)
    schemes = [s for s in SCHEMES if any(c.scheme == s for c in recipe.train)]
    teachers = cache(partial(Teacher, language=language, device=device, int8=recipe.int8))
    for corpus in recipe.raw:
        teacher = teachers(corpus.teacher or recipe.teacher)
        passages = passages_of(corpora.unlabelled(corpus, language), corpus.passage, corpus.words)
        # Each teacher's states lie in a space of their own, so only one's are matched.
        states = recipe.states > 0 and corpus.teacher in (None, recipe.teacher)
        labelled = teacher.label(passages, schemes, report, f"labelling {corpus.path}", states)
        examples += [(passage, corpus.weight) for passage in labelled]
    return examples


def _first_model(
    recipe: Recipe, language: Language, examples: list[Example], donor: Model | None
) -> Model:
    if recipe.encoder:
        width = donor.network.spans.start.in_features if donor else None
        model = from_encoder(recipe, language, width)
    else:
        model = from_folder(
            located(Path(recipe.start) if recipe.start else None, language), recipe.dropout
        )
    if recipe.vocabulary and recipe.restore:
        original = from_encoder(
            Recipe(encoder=recipe.restore, revision=recipe.revision, layers=1), language
        )
        restore(model, original, examples, recipe.vocabulary)
    elif recipe.vocabulary:
        prune(model, examples, recipe.vocabulary)
    about = serving(model.description, recipe, language, examples)
    typed = any((rows[:, TYPE] >= 0).any() for e in examples for rows in e.labels.values())
    window = min(recipe.window or about.window, _widest_window(model))
    model.description = replace(
        about,
        typed=about.typed or bool(typed),
        window=window,
        context=min(about.context if recipe.context is None else recipe.context, window // 4),
    )
    return model


def _prepare(
    model: Model, donor: Model | None, recipe: Recipe, batches: Batches, fresh: bool
) -> None:
    """Fit what is measured and not trained. A checkpoint holds the heads already."""
    encoder = model.network.reader.encoder
    if recipe.adapters:
        smooth(encoder, lambda: predict(model, batches.sample(8, 200), []))
    if recipe.int8 and model.description.base:
        accelerate(encoder)
    if donor and fresh:
        graft(model, donor, batches.sample(90, 230))


def _widest_window(model: Model) -> int:
    # Special pieces, padding and RoBERTa's offset take up some positions.
    return min(512, int(model.description.encoder.get("max_position_embeddings", 512))) - 12


def _fingerprint(recipe: Recipe, examples: list[tuple[Example, float]]) -> str:
    digest = hashlib.sha256(recipe.model_dump_json(exclude_defaults=True).encode())
    for example, _ in examples:
        digest.update(" ".join(example.words.forms).encode())
        for rows in example.labels.values():
            digest.update(rows.tobytes())
    return digest.hexdigest()


def _write(model: Model, folder: Path, exported: bool) -> None:
    # Without its description a folder is no model, so a kill cannot leave a mix of two.
    for name in ("model.json", WEIGHTS, ADAPTERS, TOKENIZER):
        (folder / name).unlink(missing_ok=True)
    for pattern in (f"{LABELS}/{'[0-9a-f]' * 16}.npz", f"{fitted.FOLDER}/*.json"):
        for stale in folder.glob(pattern):
            stale.unlink()
    if exported:
        export(model, folder)
    else:
        model.save_weights(folder)
    model.save_description(folder)
