"""The state of an unfinished run, in one safetensors file."""

from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from anaphora.engines.learned.network.modules import Network
from anaphora.model import InputError
from anaphora.store.files import write_atomically

_AGAIN = "Repeat the command that began it, choose another folder, or delete this file."


class Checkpoint:
    """Weights, optimiser and progress. `fingerprint` stands for the recipe and the data."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.path = folder / "checkpoint.safetensors"
        self._fingerprint = fingerprint

    def save(
        self, network: Network, optimiser: torch.optim.Optimizer, step: int, seconds: float
    ) -> None:
        """Replace the file."""
        tensors = {f"network/{name}": t for name, t in network.own_state().items()}
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{index}/{name}": t for name, t in state.items()}
        progress = {"fingerprint": self._fingerprint, "step": str(step), "seconds": str(seconds)}
        on_host = {name: t.cpu().contiguous() for name, t in tensors.items()}
        write_atomically(self.path, save(on_host, progress))

    def restore(self, network: Network, optimiser: torch.optim.Optimizer) -> tuple[int, float]:
        """Load the file if there is one, and give the steps done and the seconds spent."""
        if not self.path.exists():
            return 0, 0.0
        try:
            with safe_open(self.path, "pt") as file:
                progress = file.metadata() or {}
        except SafetensorError as error:
            raise InputError(
                f"this checkpoint is damaged ({error})", "Delete it.", self.path
            ) from None
        if progress.get("fingerprint") != self._fingerprint:
            raise InputError("this unfinished run had other data or settings", _AGAIN, self.path)
        groups: dict[str, dict[str, torch.Tensor]] = {}
        for key, tensor in load_file(self.path).items():
            group, name = key.split("/", 1)
            groups.setdefault(group, {})[name] = tensor
        network.load_own_state(groups.pop("network"))
        state = {int(index): values for index, values in groups.items()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
        return int(progress["step"]), float(progress["seconds"])
