"""Finding plugins, and looking up what they provide."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import pluggy

from posbench.core import hookspecs
from posbench.core.errors import InputError, describe_fault, did_you_mean
from posbench.core.guard import reading
from posbench.core.importing import (
    forget_plugin_folders,
    import_plugin,
    modules_in,
    outermost_package,
)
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
        folders = [outermost_package(each).parent for each in plugins if isinstance(each, Path)]
        reading(*plugins, *modules_in(folders).values())

    def all(self, kind: str, expected: type = object) -> Mapping[str, Any]:
        """Everything from one hook, by name. `kind` is `taggers`, `readers` and so on.

        What is neither an instance nor a subclass of `expected` makes its plugin a broken one.
        """
        if kind not in self._provided:
            found: dict[str, Any] = {}
            for implementation in getattr(self._manager.hook, f"posbench_{kind}").get_hookimpls():
                with self._noting_problems(Path(implementation.plugin_name).name):
                    for name, thing in implementation.function().items():
                        if found.setdefault(name, thing) is not thing:
                            raise ValueError(f"another plugin already provides '{name}'")
                        self.origins[kind, name] = implementation.plugin
            self._provided[kind] = found
        provided = self._provided[kind]
        for name, thing in list(provided.items()):
            if not issubclass(thing if isinstance(thing, type) else type(thing), expected):
                plugin = Path(str(self._manager.get_name(self.origins[kind, name]))).name
                self.problems[plugin] = f"'{name}' is not a posbench.{expected.__name__}"
                del provided[name]
        return provided

    def get(self, kind: str, name: str, expected: type = object, also: Collection[str] = ()) -> Any:
        """One thing by name. `also` has other names to suggest, if it is unknown."""
        provided = self.all(kind, expected)
        with self.naming_problems():
            if name not in provided:
                hint = did_you_mean(name, [*provided, *also])
                raise InputError(f"unknown {kind[:-1]} '{name}'. {hint}")
        return provided[name]

    @contextmanager
    def naming_problems(self) -> Iterator[None]:
        """Add the broken plugins to an error, since they may be its real cause."""
        try:
            yield
        except InputError as error:
            for plugin, cause in self.problems.items():
                if (note := f"\nPlugin {plugin} is broken: {cause}") not in error.message:
                    error.message += note
            raise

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
            self.problems[plugin] = describe_fault(error)


@cache
def installed() -> Registry:
    """The registry of installed plugins alone."""
    return Registry()


def get_tagset(name: str) -> Tagset:
    """An installed tagset by name."""
    tagset: Tagset = installed().get("tagsets", name)
    return tagset
