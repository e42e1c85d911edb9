"""Finding a table's columns, or a JSON object's keys, by the names that people give them."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from posbench.core.errors import did_you_mean
from posbench.core.yamlfile import read_yaml
from posbench.corpora.text import TextFile, excerpt, spelt

UPOS_NAMES = ("upos", "upostag", "upostags")
FEATS_NAMES = ("feats", "features", "morph", "morphology")
_ALSO_CALLED = {"upos": UPOS_NAMES, "xpos": ("xpostag", "xpostags"), "feats": FEATS_NAMES}


def plain(name: str) -> str:
    """A name without case, spaces or punctuation: `POS tag` and `pos_tag` are one."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def usual_positions(option: str, names: Sequence[str]) -> list[int]:
    """Where the names are that most surely stand for what this option selects."""
    for usual in _usual_names()[option]:
        if found := [index for index, name in enumerate(names) if plain(name) in usual]:
            return found
    return []


def find_column(text: TextFile, option: str, given: str | None, names: Sequence[str]) -> int | None:
    """The column that an option gives or, failing that, the only one with a usual name."""
    # One `column: xpos` serves a CoNLL-U gold file and a table of predictions that has one tag.
    is_moot = given in ("upos", "xpos") and not any(plain(name)[1:4] == "pos" for name in names)
    if given is None or is_moot:
        found = usual_positions(option, names)
    elif given in names:
        found = [index for index, name in enumerate(names) if name == given]
    elif given in map(str, range(1, len(names) + 1)):
        return int(given) - 1
    else:
        found = [index for index, name in enumerate(names) if plain(name) == plain(given)]
        if not found:
            hint = did_you_mean(given, filter(None, names))
            if given.isdecimal() or not any(names):
                hint = f"Give a number from 1 to {len(names)}."
            raise text.error(f"{spelt(option)}: there is no column {excerpt(given)}. {hint}")
    if len(found) > 1:
        choices = " or ".join(f"{excerpt(names[index])} ({index + 1})" for index in found[:10])
        raise text.error(f"say which {spelt(option)} to read: {choices}")
    return found[0] if found else None


def find_layers(text: TextFile, layers: Sequence[str], names: Sequence[str]) -> dict[str, int]:
    """The column of each of these layers that has one."""
    found = {}
    for layer in layers:
        spellings = (plain(layer), *_ALSO_CALLED.get(layer, ()))
        column = text.options.columns.get(layer) or next(
            (name for spelling in spellings for name in names if plain(name) == spelling),
            layer if layer.isdecimal() else None,
        )
        if column and (index := find_column(text, "column", column, names)) is not None:
            found[layer] = index
    return found


def find_place(text: TextFile, layer: str, names: Sequence[str], is_alone: bool) -> int | None:
    """The column that a predicted layer replaces: its own, or for a lone layer that of the tags."""
    if text.options.column and is_alone:
        return find_column(text, "column", text.options.column, names)
    if own := find_layers(text, [layer], names):
        return own[layer]
    usual = [at for at in usual_positions("column", names) if plain(names[at])[1:4] != "pos"]
    # A prediction never replaces what is called gold.
    usual = [at for at in usual if "gold" not in plain(names[at])]
    return usual[0] if len(usual) == 1 and is_alone and plain(layer) not in FEATS_NAMES else None


@cache
def _usual_names() -> dict[str, list[set[str]]]:
    table = read_yaml(Path(__file__).with_suffix(".yml"), all_text=True).data
    return {option: [set(rank.split()) for rank in ranks] for option, ranks in table.items()}
