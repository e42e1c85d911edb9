"""The gate's default thresholds, apart so that `--help` can show them without pydantic.

The evidence for them is in benchmarks/gate_errors.py and benchmarks/seed_margin.py.
"""

ALPHA = 0.05

# In points.
MARGIN = 0.5
LARGE_DROP = 2.0

# As shares of the base's error rate.
MOST_MARGIN = 0.2
LEAST_MARGIN_IF_REDRAWN = 0.05
MOST_LARGE_DROP = 0.25
LEAST_LARGE_DROP = 0.1

# Of the base's score, at the size of its test set.
STANDARD_ERRORS_IF_REDRAWN = 2
