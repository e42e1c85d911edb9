"""YAML that keeps words as they were typed and remembers the line of every value."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml

from posbench.core import limits
from posbench.core.errors import InputError
from posbench.core.guard import reading
from posbench.core.options import Location, OptionError, Options

OptionsT = TypeVar("OptionsT", bound=Options)

# Only numbers that print back the same: 010 and 1.10 stay text.
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_FRACTION = re.compile(r"-?(0|[1-9][0-9]{0,5})\.[0-9]{0,3}[1-9]")


@dataclass(frozen=True)
class YamlFile:
    path: Path | None
    """None for data that was made from a command's options."""
    data: Any
    lines: dict[Location, int]

    def line(self, *location: str | int) -> int:
        """The line of the value at this path of keys and indices, or of its nearest parent."""
        found: Location = ()
        for step in location:
            if (*found, step) in self.lines:
                found = (*found, step)
        return self.lines.get(found, 1)

    def error(self, message: str, *location: str | int) -> InputError:
        return InputError(message, self.path, self.line(*location))

    @contextmanager
    def at(self, *location: str | int) -> Iterator[None]:
        """Give errors that are raised inside, and name no file yet, the line of this value."""
        try:
            yield
        except OptionError as error:
            whole = (*location, *error.location) if self.path else error.location
            raise self.error(OptionError(error.problem, whole).message, *whole) from None
        except InputError as error:
            if error.path is not None:
                raise
            raise self.error(error.message, *location) from None

    def parse(self, model: type[OptionsT]) -> OptionsT:
        """The whole file as a validated model."""
        with self.at():
            return model.parse(self.data)


def read_yaml(path: Path, *, all_text: bool = False) -> YamlFile:
    """Read one YAML document. `NO`, `ON` and `010` stay text, and a duplicate key is an error.

    Plain numbers become numbers and a `null` value None, unless `all_text` is set.
    """
    reading(path)
    try:
        if path.stat().st_size > limits.YAML_BYTES:
            raise InputError(f"larger than the limit of {limits.YAML_BYTES:,} bytes", path)
        builder = _Builder(path, yaml.parse(path.read_bytes(), Loader=yaml.CBaseLoader), all_text)
        return YamlFile(path, builder.document(), builder.lines)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        # The parser's own words for a tab do not name it.
        hint = ". Indent with spaces, not tabs" if _is_indented_by_tab(path, line) else ""
        raise InputError(f"not valid YAML: {error.problem}{hint}", path, line) from None
    except yaml.YAMLError as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"not valid YAML in UTF-8: {cause}", path) from None


class _Builder:
    """Builds from parser events, so that limits hold before anything large exists."""

    def __init__(self, path: Path, events: Iterator[Any], all_text: bool) -> None:
        self.lines: dict[Location, int] = {}
        self._path, self._events, self._all_text = path, events, all_text
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._nodes = self._deepest = 0

    def document(self) -> Any:
        next(self._events)
        if isinstance(next(self._events), yaml.StreamEndEvent):
            raise InputError("the file is empty", self._path)
        data = self._value(next(self._events), ())
        next(self._events)
        if not isinstance(event := next(self._events), yaml.StreamEndEvent):
            raise self._error("expected one YAML document, but a second starts here", event)
        return data

    def _value(self, event: Any, location: Location) -> Any:
        self.lines.setdefault(location, _line(event))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(f"*{event.anchor} names no anchor. Quote it if it is text", event)
            value, nodes, height = self._anchors[event.anchor]
            self._count(nodes, len(location) + height, event)
            return value
        if event.tag:
            raise self._error(f"{event.tag} would be a YAML tag. Quote it if it is text", event)
        nodes_before, deepest_before, self._deepest = self._nodes, self._deepest, 0
        self._count(1, len(location), event)
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, location)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = enumerate(self._until(yaml.SequenceEndEvent))
            value = [self._value(item, (*location, index)) for index, item in items]
        else:
            value = self._mapping(location)
        if event.anchor:
            height = self._deepest - len(location)
            self._anchors[event.anchor] = value, self._nodes - nodes_before, height
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _scalar(self, event: Any, location: Location) -> Any:
        text = event.value
        if event.style:
            return text
        if not text:
            return None
        if self._all_text:
            return text
        if text in ("null", "~") and location and isinstance(location[-1], str):
            return None
        if _INTEGER.fullmatch(text):
            return int(text)
        return float(text) if _FRACTION.fullmatch(text) else text

    def _mapping(self, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self._until(yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._error("a key must be plain text", key)
            place = (*location, key.value)
            if key.value in mapping:
                raise self._error(f"duplicate key '{key.value}' (line {self.lines[place]})", key)
            self.lines[place] = _line(key)
            mapping[key.value] = self._value(next(self._events), place)
        if isinstance(mapping.get("<<"), dict):
            return {**mapping.pop("<<"), **mapping}
        return mapping

    def _until(self, end: type[yaml.Event]) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _count(self, nodes: int, depth: int, event: Any) -> None:
        self._nodes += nodes
        self._deepest = max(self._deepest, depth)
        if depth > limits.YAML_DEPTH:
            raise self._error(f"nested deeper than the limit of {limits.YAML_DEPTH}", event)
        if self._nodes > limits.YAML_NODES:
            message = f"more than the limit of {limits.YAML_NODES:,} values, aliases expanded"
            raise self._error(message, event)

    def _error(self, message: str, event: Any) -> InputError:
        return InputError(message, self._path, _line(event))


def _is_indented_by_tab(path: Path, line: int | None) -> bool:
    lines = dict(enumerate(path.read_bytes().splitlines(), start=1))
    return lines.get(line or 0, b"").lstrip(b" ").startswith(b"\t")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
