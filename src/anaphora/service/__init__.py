"""The HTTP API, which `anaphora serve` serves and the workbench mounts. Private."""
