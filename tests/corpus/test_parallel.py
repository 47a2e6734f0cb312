import os
import signal
from pathlib import Path

import pytest

from anaphora import InputError, Resolver
from anaphora.api.pool import Pool
from anaphora.corpus import batches
from anaphora.corpus.inputs import Task
from anaphora.model import Annotated, Annotation, Document
from tests.corpus.dask_cluster import loopback_cluster, wait_for
from tests.corpus.running import PATIENCE, alive
from tests.corpus.samples import FIELD, ids, write_records

GERMAN = "Der Mann ist nicht mit dem Hund zu der Frau gegangen, und sie war auch nicht da."
TEXTS = [f"Ada met Bo{n} and Ada." for n in range(40)]


def test_processes_give_the_same_output_warnings_and_errors(cli, toy):
    write_records([*TEXTS[:5], GERMAN, "!refuse", *TEXTS])
    command = ("resolve", "in.jsonl", *FIELD, "--lang", "en")
    spread = cli(*command, "--jobs", 2)
    assert 1 <= len(toy["loads"]) == len(set(toy["loads"])) <= 2
    assert str(os.getpid()) not in toy["loads"]
    alone = cli(*command)
    assert (spread.status, spread.out) == (1, alone.out)
    assert spread.err.splitlines()[:-1] == alone.err.splitlines()[:-1]
    detected = cli(*command[:-2], "--jobs", 2).err
    assert "error: in.jsonl:6: this text is in German" in detected
    assert "warning: d0 may be in Dutch" in detected


def test_a_document_that_kills_its_workers_is_reported_and_its_batch_is_saved(cli, toy):
    outcome = cli("resolve", write_records([*TEXTS * 2, "!die", "Bo"]), *FIELD, "--jobs", 2)
    assert (outcome.status, ids(outcome.out)) == (1, [f"d{n}" for n in (*range(80), 81)])
    assert "in.jsonl:81: it stopped each worker" in outcome.err


def test_batches_grow_with_the_corpus_up_to_a_limit():
    task = Task(Annotated(Document("x" * 100), Annotation()), "in.jsonl")
    sizes = [len(batch) for batch in batches._batches([task] * 5000, Pool())]
    assert (sizes[:16], max(sizes), sum(sizes)) == ([1] * 16, batches.MOST_DOCUMENTS, 5000)


def test_a_killed_parallel_run_leaves_no_worker_and_resumes(cli, start, toy):
    command = (write_records([*TEXTS, "!wait", *TEXTS]), *FIELD)
    process = start(*command, "--jobs", 2, "-o", "out.jsonl")
    wait_for(lambda: toy["waiting"])
    process.kill()
    process.wait(PATIENCE)
    wait_for(lambda: not any(alive(int(pid)) for pid in toy["loads"]), 20)
    toy.go()
    assert "Resuming" in cli("resolve", *command, "-o", "out.jsonl").err
    assert Path("out.jsonl").read_text() == cli("resolve", *command).out


def test_a_cluster_outlives_a_worker_killed_midway(cli, start, toy):
    command = (write_records([*TEXTS, "She has to !wait for him.", GERMAN, *TEXTS]), *FIELD)
    with loopback_cluster() as cluster:
        process = start(*command, "--scheduler", cluster.address, "-o", "out.jsonl")
        os.kill(int(wait_for(lambda: toy["waiting"])[0]), signal.SIGKILL)
        toy.go()
        _, err = process.communicate(timeout=PATIENCE)
        assert sorted(map(int, toy["loads"])) == sorted(worker.pid for worker in cluster.workers)
    assert process.returncode == 1 and len(set(toy["waiting"])) == 2
    assert "in.jsonl:42: this text is in German" in err and "d0 may be in Dutch" in err
    assert "Traceback" not in err
    assert Path("out.jsonl").read_text() == cli("resolve", *command).out


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("bad", [7, "!refuse"])
def test_resolve_many_names_the_bad_text_after_the_results_before_it(toy, jobs, bad):
    results = Resolver(language="en").resolve_many([*TEXTS[:3], bad, *TEXTS], jobs=jobs)
    assert [next(results).text for _ in range(3)] == TEXTS[:3]
    with pytest.raises(InputError, match=r"^texts\[3\]: "):
        next(results)
