"""Jobs for workers, in a module that they can import."""

import os
import signal
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from anaphora.model import InputError, warn


@dataclass
class Obedient:
    """Does what its item says. Its costly part leaves a line in `folder/loads`."""

    folder: Path

    @cached_property
    def model(self):
        with (self.folder / "loads").open("a") as log:
            print(os.getpid(), file=log)
        return os.getpid()

    def loads(self):
        path = self.folder / "loads"
        return [*map(int, path.read_text().split())] if path.exists() else []

    def __call__(self, item):
        assert self.model == os.getpid()
        if item == "die once" and not (self.folder / "died").exists():
            (self.folder / "died").touch()
            item = "die"
        match item:
            case "die":
                os.kill(os.getpid(), signal.SIGKILL)
            case "warn":
                warn("mind the gap")
            case "refuse":
                raise InputError("no good", "Mend it.", "a.txt", 3)
            case "fault":
                raise Unpicklable(1, 2)
            case "print":
                print("chatter", flush=True)
            case float():
                time.sleep(item)
        return item


class Unpicklable(Exception):
    def __init__(self, one, other):
        super().__init__(f"{one} and {other}")
