"""`posbench fetch`: downloading ahead of a run."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from posbench.cli.output import show, tell
from posbench.core.errors import InputError, blaming, did_you_mean

if TYPE_CHECKING:
    from posbench.core.registry import Registry
    from posbench.suite.load import Suite
    from posbench.suite.recipes import Recipe

Download = Callable[[], Path]


def fetch(
    names: Annotated[
        list[str],
        typer.Argument(help="Suites, treebanks, names from `posbench corpora`, or downloads."),
    ],
) -> None:
    """Download corpora, what a tagger needs, or all that a suite needs."""
    # Every name is checked before the first download starts.
    for job in [_job_for(name) for name in dict.fromkeys(names)]:
        job()


def _job_for(name: str) -> Callable[[], None]:
    from posbench.core.registry import installed
    from posbench.corpora import catalog
    from posbench.corpora.published import fetch_published
    from posbench.suite.load import BUNDLED, SUFFIXES, find_suite

    if reference := catalog.look_up(name):
        return partial(_get, name, partial(fetch_published, reference))
    provided = installed().all("downloads")
    if download := _download_for(name, provided):
        return partial(_get, name, download)
    try:
        return partial(_get_for_suite, find_suite(name))
    except InputError:
        if name.endswith(SUFFIXES):
            raise
    suites = (suite.stem for suite in BUNDLED.glob("*.yml"))
    hint = did_you_mean(
        name, [*catalog.entries(), *catalog.treebanks_at_hand(), *provided, *suites]
    )
    raise InputError(f"there is nothing called '{name}' to fetch. {hint}")


def _download_for(name: str, provided: Mapping[str, Callable[..., Path]]) -> Download | None:
    """A download whose name ends in a colon is given what follows it."""
    if name in provided and not name.endswith(":"):
        return provided[name]
    kind, _, argument = name.partition(":")
    return partial(provided[f"{kind}:"], argument) if argument and f"{kind}:" in provided else None


def _get(name: str, download: Download) -> None:
    with blaming(f"download '{name}'"):
        path = download()
    show(f"{name}: {path}")


def _get_for_suite(file: Path) -> None:
    from posbench.suite.load import load_suite

    # Loading gets every catalog corpus and file, unless a parsed copy stands in for it.
    suite, problems = load_suite(file, use_cache=False), []
    for name, download in _downloads_of(suite).items():
        try:
            _get(name, download)
        except InputError as error:
            problems.append(str(error))
    if any(recipe.unavailable for recipe in _variants(suite)):
        suite = load_suite(file)
    lacking = {(each.name, each.optional, each.unavailable): None for each in _variants(suite)}
    for tagger, is_optional, cause in lacking:
        if cause and is_optional:
            tell(f"Skipped the optional tagger '{tagger}': {cause}")
        elif cause:
            problems.append(f"tagger '{tagger}' cannot run: {cause}")
    if problems:
        raise InputError("\n".join(problems))
    show(f"{suite.name}: ready to run")


def _downloads_of(suite: "Suite") -> dict[str, Download]:
    """Those of the taggers whose libraries are installed, and the rest of the suite's plugins'."""
    from posbench.core.registry import installed

    provided = suite.registry.all("downloads")
    declared, wanted = set[str](), []
    for recipe in _variants(suite):
        names = [name for member in recipe.family() for name in member.traits.downloads]
        declared.update(names)
        wanted += names if _has_libraries(recipe, suite.registry) else []
    own = provided.keys() - installed().all("downloads").keys() - declared
    downloads = {}
    for name in [*wanted, *sorted(name for name in own if not name.endswith(":"))]:
        with suite.registry.naming_problems():
            if not (download := _download_for(name, provided)):
                hint = did_you_mean(name, provided)
                raise InputError(f"a tagger needs the unknown download '{name}'. {hint}")
        downloads[name] = download
    return downloads


def _variants(suite: "Suite") -> Iterator["Recipe"]:
    """Each tagger, as it is and as `per_corpus` changes it."""
    for recipe in suite.taggers.values():
        yield from (recipe, *recipe.per_corpus.values())


def _has_libraries(recipe: "Recipe", registry: "Registry") -> bool:
    taggers = registry.all("taggers")
    return all(
        member.use in taggers and not taggers[member.use].missing_library()
        for member in recipe.family()
    )
