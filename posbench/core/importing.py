"""Importing the plugins that a suite names."""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path

from posbench.core.files import digest

_added_folders: list[Path] = []


def import_plugin(plugin: str | Path) -> object:
    """A module by name, or a file or package run afresh, with its neighbours importable."""
    if isinstance(plugin, str):
        return importlib.import_module(plugin)
    top = outermost_package(plugin)
    # A name of its own, so that a plugin file called `random.py` displaces nothing.
    name = f"_posbench_plugin_{digest(str(top))[:8]}"
    source = top / "__init__.py" if top.is_dir() else top
    spec = importlib.util.spec_from_file_location(name, source)
    if spec is None or spec.loader is None:
        raise ImportError(f"{plugin.name} is neither a Python file nor a package")
    if str(top.parent) not in sys.path:
        sys.path.append(str(top.parent))
        _added_folders.append(top.parent)
    for stale in [module for module in sys.modules if module.startswith(name)]:
        del sys.modules[stale]
    # Bytecode is trusted by size and whole second, so a quick edit could run the old code.
    setting, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
        inside = plugin.with_suffix("").relative_to(top).parts if plugin != top else ()
        return importlib.import_module(".".join([name, *inside]))
    finally:
        sys.dont_write_bytecode = setting


def outermost_package(path: Path) -> Path:
    """The top folder of the package that holds this file or folder, or else the path itself."""
    while (path.parent / "__init__.py").is_file():
        path = path.parent
    return path


def modules_in(folders: Sequence[Path]) -> dict[str, Path]:
    """The file of each module that was imported from one of these folders."""
    found = {}
    for name, module in list(sys.modules.items()) if folders else ():
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.startswith(tuple(str(each / name.partition(".")[0]) for each in folders)):
            found[name] = Path(file)
    return found


def forget_plugin_folders() -> None:
    """An earlier suite's `helpers.py` must not stand in for the next one's."""
    for name in modules_in(_added_folders):
        del sys.modules[name]
    while _added_folders:
        if (folder := str(_added_folders.pop())) in sys.path:
            sys.path.remove(folder)
    importlib.invalidate_caches()
