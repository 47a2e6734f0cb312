"""The small scorer behind each decision that is fitted beside the network.

A decision declares its features once, as a `Task`. `load` gives the `Scorer` that was fitted for a
model, and `anaphora.training.regression` fits a new one for `save`.
"""

from anaphora.fitted.scorer import Feature, Scorer, Task
from anaphora.fitted.storage import FOLDER, load, own, save

__all__ = ["FOLDER", "Feature", "Scorer", "Task", "load", "own", "save"]
