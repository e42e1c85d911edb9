"""The catalog's names for what a model has seen of Universal Dependencies."""


def splits_of(treebanks: str, *splits: str) -> tuple[str, ...]:
    """From names such as `German-GSD`, with spaces between them."""
    return tuple(f"UD_{name}:{split}" for name in treebanks.split() for split in splits)
