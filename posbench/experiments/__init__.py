"""Experiment kinds, which decide what is trained on and what is tested."""
