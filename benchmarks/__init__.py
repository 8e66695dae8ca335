"""Measurements behind the figures in docs/. `python -m benchmarks` lists them."""
