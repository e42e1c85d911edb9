"""Sizes past which input is refused. Each is far above real use; docs/limits.md lists them."""

SENTENCE_TOKENS = 10_000
LINE_CHARACTERS = 1_000_000
DISTINCT_TAGS = 2_000
BRACKET_DEPTH = 500
UNPACKED_BYTES = 2 * 1024**3
YAML_BYTES = 4 * 1024**2
YAML_DEPTH = 40
YAML_NODES = 500_000
TASKS_PER_SUITE = 100_000
