"""The hooks. Each returns a mapping from the name that users type to the thing itself."""

from collections.abc import Mapping
from typing import Any

import pluggy

hookspec = pluggy.HookspecMarker("posbench")
hookimpl = pluggy.HookimplMarker("posbench")


@hookspec
def posbench_taggers() -> Mapping[str, Any]:
    """`posbench.Tagger` subclasses, for `use:` in a suite."""
    raise NotImplementedError


@hookspec
def posbench_readers() -> Mapping[str, Any]:
    """`posbench.Reader` objects, for a corpus's `format:`."""
    raise NotImplementedError


@hookspec
def posbench_tagsets() -> Mapping[str, Any]:
    """`posbench.Tagset` objects, for a corpus's or a tagger's `tagset`."""
    raise NotImplementedError


@hookspec
def posbench_metrics() -> Mapping[str, Any]:
    """`posbench.Metric` objects, for `metrics:` in a suite."""
    raise NotImplementedError


@hookspec
def posbench_experiments() -> Mapping[str, Any]:
    """`posbench.Experiment` subclasses, for an experiment's `kind:`."""
    raise NotImplementedError


@hookspec
def posbench_analyses() -> Mapping[str, Any]:
    """`posbench.Analysis` objects, which add figures of their own to every report."""
    raise NotImplementedError


@hookspec
def posbench_formats() -> Mapping[str, Any]:
    """Functions from a `posbench.Report` to text, for `posbench report --format`."""
    raise NotImplementedError


@hookspec
def posbench_downloads() -> Mapping[str, Any]:
    """Functions that download something and return its path, for `posbench fetch`."""
    raise NotImplementedError


@hookspec
def posbench_commands() -> Mapping[str, Any]:
    """`typer.Typer` applications, which become subcommands of `posbench`."""
    raise NotImplementedError
