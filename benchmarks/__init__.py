"""Every figure in the manual. `python -m benchmarks` measures them and rewrites the docs."""
