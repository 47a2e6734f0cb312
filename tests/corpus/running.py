"""Watching the processes that a test starts."""

import os
import sys

import psutil


def importable():
    """An environment in which a new Python finds the tests."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
