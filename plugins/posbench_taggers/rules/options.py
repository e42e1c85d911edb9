"""The options of `rules`, and the packs and lists that they name."""

from pathlib import Path
from typing import Annotated, Any, cast, get_args

from pydantic import BeforeValidator, TypeAdapter, ValidatorFunctionWrapHandler, WrapValidator

import posbench
from posbench_taggers.rules.bundle import Bundle, bundled_packs
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.pack import Pack, load_packs, no_such_pack
from posbench_taggers.rules.patterns import entries
from posbench_taggers.rules.schema import one_or_many

_DEFAULT_PACK = "english"


def _bundled_or_file(given: Any, as_file: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(given, str) and given in bundled_packs():
        return given
    try:
        return as_file(given)
    except ValueError:
        raise ValueError(no_such_pack(str(given))) from None


def _list_or_file(given: Any, as_file: ValidatorFunctionWrapHandler) -> Any:
    if not isinstance(given, list | tuple):
        return as_file(given)
    texts = TypeAdapter(tuple[str, ...], config={"coerce_numbers_to_str": True})
    return texts.validate_python(given)


_AS_FILE = get_args(posbench.FileOption)[1]
PackOption = Annotated[str | Path, _AS_FILE, WrapValidator(_bundled_or_file)]
ListOption = Annotated[tuple[str, ...] | Path, _AS_FILE, WrapValidator(_list_or_file)]


class RulesOptions(posbench.Options):
    base: posbench.TaggerOption = cast(posbench.Tagger, "crf")
    """The tagger to correct."""
    packs: Annotated[tuple[PackOption, ...] | None, BeforeValidator(one_or_many)] = None
    """Bundled packs and files, in order. Left out: `english`, if the tags are Penn's."""
    concepts: ListOption = ()
    """Domain concepts, for `Concept` in rules: a list, or a file with one on each line."""
    names: ListOption = ()
    """Named entities, for `KnownName` and `Entity` in rules: a list or a file."""

    def read_packs(self, bundle: Bundle | None = None) -> list[Pack]:
        return load_packs([_DEFAULT_PACK] if self.packs is None else self.packs, bundle)

    def read_lists(self) -> Lexicon:
        return Lexicon(concepts=_read_list(self.concepts), names=_read_list(self.names))


def _read_list(source: Path | tuple[str, ...]) -> frozenset[tuple[str, ...]]:
    if not isinstance(source, Path):
        return entries(source)
    try:
        return entries(source.read_text(encoding="utf-8-sig").splitlines())
    except (OSError, UnicodeDecodeError) as error:
        raise posbench.InputError(f"not a text file in UTF-8: {error}", source) from None
