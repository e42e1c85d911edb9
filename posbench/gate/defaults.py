"""The gate's default thresholds, apart so that `--help` can show them without pydantic."""

# benchmarks/seed_margin.py is the evidence for these two.
MARGIN = 0.5
MARGIN_PER_ERROR = 0.05
MAX_DROP = 2.0
ALPHA = 0.05
