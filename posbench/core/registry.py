"""Finding plugins, and looking up what they provide."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import pluggy

from posbench.core import hookspecs
from posbench.core.errors import InputError, did_you_mean
from posbench.core.importing import forget_plugin_folders, import_plugin
from posbench.core.tagset import Tagset

_HOOKS = [name for name in vars(hookspecs) if name.startswith("posbench_")]


class Registry:
    """The installed plugins, plus the files or modules that a suite names.

    A plugin that is broken goes into `problems`, and the others still load.
    """

    def __init__(self, plugins: Sequence[str | Path] = ()) -> None:
        self.plugins = tuple(plugins)
        self.problems: dict[str, str] = {}
        self.origins: dict[tuple[str, str], object] = {}
        self.from_files: list[object] = []
        self._provided: dict[str, dict[str, Any]] = {}
        self._manager = pluggy.PluginManager("posbench")
        self._manager.add_hookspecs(hookspecs)
        for entry_point in metadata.entry_points(group="posbench"):
            with self._noting_problems(entry_point.value):
                self._register(entry_point.load(), entry_point.value)
        if plugins:
            forget_plugin_folders()
        for plugin in plugins:
            with self._noting_problems(plugin.name if isinstance(plugin, Path) else plugin):
                self._register(module := import_plugin(plugin), str(plugin))
                self.from_files += [module] if isinstance(plugin, Path) else []

    def all(self, kind: str) -> Mapping[str, Any]:
        """Everything from one hook, by name. `kind` is `taggers`, `readers` and so on."""
        if kind not in self._provided:
            found: dict[str, Any] = {}
            for implementation in getattr(self._manager.hook, f"posbench_{kind}").get_hookimpls():
                with self._noting_problems(Path(implementation.plugin_name).name):
                    for name, thing in implementation.function().items():
                        if found.setdefault(name, thing) is not thing:
                            raise ValueError(f"another plugin already provides '{name}'")
                        self.origins[kind, name] = implementation.plugin
            self._provided[kind] = found
        return self._provided[kind]

    def get(self, kind: str, name: str) -> Any:
        provided = self.all(kind)
        if name not in provided:
            broken = "".join(
                f"\nPlugin {plugin} is broken: {cause}" for plugin, cause in self.problems.items()
            )
            raise InputError(
                f"unknown {kind[:-1]} '{name}'. {did_you_mean(name, provided)}{broken}"
            )
        return provided[name]

    def _register(self, plugin: object, name: str) -> None:
        if self._manager.is_registered(plugin):
            return
        for attribute in dir(plugin):
            marked = self._manager.parse_hookimpl_opts(plugin, attribute)
            if marked is None and attribute in _HOOKS:
                raise ValueError(f"{attribute} lacks the @posbench.hookimpl decorator")
            if marked is not None and (marked.get("specname") or attribute) not in _HOOKS:
                raise ValueError(f"unknown hook {attribute}. {did_you_mean(attribute, _HOOKS)}")
        self._manager.register(plugin, name)

    @contextmanager
    def _noting_problems(self, plugin: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            is_own_line = frame.filename != __file__ and not frame.filename.startswith("<")
            place = f" ({Path(frame.filename).name}, line {frame.lineno})" if is_own_line else ""
            self.problems[plugin] = f"{type(error).__name__}: {error}{place}"


@cache
def installed() -> Registry:
    """The registry of installed plugins alone."""
    return Registry()


def get_tagset(name: str) -> Tagset:
    """An installed tagset by name."""
    tagset: Tagset = installed().get("tagsets", name)
    return tagset
