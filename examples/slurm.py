"""Resolve a corpus on workers that dask-jobqueue submits as SLURM jobs."""

import subprocess
import sys

from dask_jobqueue import SLURMCluster

with SLURMCluster(
    queue="cpu",
    interface="ib0",
    cores=16,
    processes=16,  # One thread a worker, so that Python's lock holds none back.
    memory="32GB",
    walltime="04:00:00",
    scheduler_options={"dashboard_address": "127.0.0.1:8787"},
    worker_extra_args=["--dashboard-address", "127.0.0.1:0"],
    job_script_prologue=["export OMP_NUM_THREADS=1"],
) as cluster:
    cluster.scale(jobs=4)
    command = "anaphora resolve corpus.jsonl --text-field text -o out.jsonl".split()
    status = subprocess.call([*command, "--scheduler", cluster.scheduler_address])
sys.exit(status)
