"""Intervals and paired tests over counts per unit."""
