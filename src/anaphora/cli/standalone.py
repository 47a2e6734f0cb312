"""`anaphora standalone`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.api.resolver import resolver_for
from anaphora.cli.options import with_engine_options
from anaphora.cli.reading import Encoding
from anaphora.cli.reporting import say
from anaphora.corpus.inputs import Documents, Task
from anaphora.corpus.products import with_fields
from anaphora.followups import DEFAULT_CONFIDENCE, History, Standalone
from anaphora.formats.suffixes import check_suffix
from anaphora.model import InputError
from anaphora.rewriting import Choices
from anaphora.store.files import atomic
from anaphora.text.terminal import shown

_Complete = Callable[[History, str], Standalone]


@with_engine_options
def command(
    options: Options,
    inputs: Annotated[
        list[Path],
        typer.Argument(
            help="JSON Lines with a history and a question in each, or - for standard input.",
            metavar="FILE...",
            show_default=False,
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file.", metavar="PATH")
    ] = None,
    history_field: Annotated[
        str, typer.Option(help="The field with the list of earlier messages.", metavar="NAME")
    ] = "history",
    question_field: Annotated[
        str, typer.Option(help="The field with the question.", metavar="NAME")
    ] = "question",
    min_confidence: Annotated[
        float, typer.Option(help="Make no change that is less likely to be right.", metavar="P")
    ] = DEFAULT_CONFIDENCE,
    encoding: Encoding = None,
) -> int:
    """Make follow-up questions stand without their conversations."""
    Choices(min_confidence=min_confidence)
    output = None if str(output) == "-" else output
    records = Documents(inputs, question_field, output, None, options.files, encoding)
    check_suffix(output, "json")
    complete = partial(resolver_for(options).standalone, min_confidence=min_confidence)
    failed = False
    with atomic(output) if output else nullcontext(sys.stdout.buffer) as stream:
        for line in _lines(records, history_field, complete):
            if isinstance(line, InputError):
                say(f"error: {line}")
                failed = True
            else:
                stream.write(shown(line, stream).encode())
        if failed and output and not stream.tell():
            raise InputError("no question could be read", "Nothing is written.", output)
    return int(failed)


def _lines(records: Documents, field: str, complete: _Complete) -> Iterator[str | InputError]:
    """Each record with its answer, or what is wrong with it."""
    for task in records:
        try:
            yield _line(task, field, complete) if isinstance(task, Task) else task
        except InputError as error:
            assert isinstance(task, Task)
            yield InputError(error.cause, error.remedy, task.path, task.line)


def _line(task: Task, field: str, complete: _Complete) -> str:
    assert task.record
    if field not in task.record.fields:
        raise InputError(f"this record has no field {field!r}", "Name it with --history-field.")
    answer = complete(task.record.get(field) or [], task.annotated.document.text)
    return with_fields(task.record, answer.to_dict())
