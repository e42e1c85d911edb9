"""How the kernel is compiled, and where the machine code is kept."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

import posbench

Function = TypeVar("Function", bound=Callable[..., Any])

_SETTINGS = {"fastmath": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """Compile on first use and keep the result beside the source, or else in posbench's cache.

    numba renames each cache file into place, so processes may compile at the same time.
    """
    chosen = numba.config.CACHE_DIR
    if not (chosen or os.access(Path(__file__).parent, os.W_OK)):
        numba.config.CACHE_DIR = str(posbench.cache_folder() / "numba")
    try:
        return cast(Function, numba.njit(cache=True, **_SETTINGS)(function))
    finally:
        numba.config.CACHE_DIR = chosen


def step(function: Function) -> Function:
    """Compile a function only as part of those that call it. From Python it runs as written."""
    return cast(Function, register_jitable(**_SETTINGS)(function))
