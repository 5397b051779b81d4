"""Fits the weights of the expert's clues: `python -m benchmarks.fitting`."""
