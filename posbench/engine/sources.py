"""The files and libraries behind a tagger, found without importing anything."""

import ast
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path

from posbench.core.files import files_under
from posbench.core.importing import outermost_package


@dataclass
class Sources:
    files: set[Path] = field(default_factory=set)
    versions: dict[str, str] = field(default_factory=dict)


def find_sources(modules: Iterable[object], suite_folder: Path, libraries: "Libraries") -> Sources:
    """Each module's own package or file, and whatever those import, however indirectly.

    An installed library counts by its version. Anything else counts by its source.
    """
    sources, waiting = Sources(), []

    def is_package(folder: Path) -> bool:
        # The suite's own folder also holds reports, even if it has an __init__.py.
        return (folder / "__init__.py").is_file() and not suite_folder.is_relative_to(folder)

    for module in modules:
        if origin := getattr(module, "__file__", None):
            file = Path(origin)
            waiting += files_under(file.parent if is_package(file.parent) else file)
    while waiting:
        if (file := waiting.pop()) in sources.files:
            continue
        sources.files.add(file)
        if file.suffix != ".py":
            continue
        if file.name == "__init__.py" and is_package(file.parent):
            waiting += _data_files(file.parent)
        top = outermost_package(file)
        waiting += _module_files(top, file.parent.relative_to(top).parts) if top != file else []
        for name, *inside in _imports(file, top):
            if name == "posbench" or name in sys.stdlib_module_names:
                continue
            place = top if name == top.stem else _locate(name, top.parent)
            if place and place != top and (library := libraries.owner(place)):
                sources.versions.update([library])
            elif place:
                waiting += _module_files(place, inside)
    return sources


def _imports(file: Path, top: Path) -> Iterator[list[str]]:
    for node in _import_statements(file.read_bytes()):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        else:
            package = file.relative_to(top.parent).parts[: -node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*package, *module, alias.name] for alias in node.names)


@lru_cache(maxsize=256)
def _import_statements(source: bytes) -> list[ast.Import | ast.ImportFrom]:
    """Kept by content, since several taggers share a file and a user may edit it between runs."""
    try:
        nodes: list[ast.AST] = [ast.parse(source)]
    except (SyntaxError, ValueError):
        return []
    for node in nodes:
        nodes += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def _locate(name: str, beside: Path) -> Path | None:
    spec = importlib.util.find_spec(name) if name.isidentifier() and name != "__main__" else None
    if spec and spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations)))
    if spec and spec.origin:
        return Path(spec.origin)
    return next((path for path in (beside / f"{name}.py", beside / name) if path.exists()), None)


def _module_files(top: Path, inside: Iterable[str]) -> list[Path]:
    """What importing `top.inside` runs."""
    candidates, folder = [top, top / "__init__.py"], top
    for part in inside:
        candidates += [folder / f"{part}.py", folder / part / "__init__.py"]
        folder /= part
    return [path for path in candidates if path.is_file()]


def _data_files(package: Path) -> list[Path]:
    return [
        file
        for entry in package.iterdir()
        if not (entry.name.startswith((".", "__pycache__")) or (entry / "__init__.py").is_file())
        for file in files_under(entry)
        if file.suffix != ".py"
    ]


class Libraries:
    """Finds the distribution behind a module. Make a new one per run, as upgrades come between."""

    def __init__(self) -> None:
        self.owner = cache(self._owner)
        self._records = cache(_records_in)

    def _owner(self, place: Path) -> tuple[str, str] | None:
        # Searching the text of RECORD is many times quicker than packages_distributions().
        entry = f"\n{place.name}{'/' if place.is_dir() else ','}"
        for record, distribution in self._records(place.parent):
            if entry in record:
                return distribution.name, distribution.version
        return None


def _records_in(folder: Path) -> list[tuple[str, metadata.Distribution]]:
    distributions = metadata.distributions(path=[str(folder)])
    return [(f"\n{each.read_text('RECORD')}", each) for each in distributions]
