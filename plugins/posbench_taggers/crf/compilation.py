"""How the kernel is compiled, and where the machine code is kept."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

import posbench

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so it can do without reference counts (`_nrt`), which would
# double its compilation time.
_SETTINGS = {"fastmath": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """Machine code that calls nothing of numba's can load without `refresh`.

        That would import the whole compiler, and take longer than tagging half a million tokens.
        """
        return super().load_overload(signature, context.subtarget(refresh=lambda: None))


def compiled(function: Function) -> Function:
    """Compile on first use and keep the result beside the source, or else in posbench's cache.

    numba renames each cache file into place, so processes may compile at the same time.
    """
    chosen = numba.config.CACHE_DIR
    if not (chosen or os.access(Path(__file__).parent, os.W_OK)):
        numba.config.CACHE_DIR = str(posbench.cache_folder() / "numba")
    try:
        dispatcher = numba.njit(cache=True, **_SETTINGS)(function)
        dispatcher._cache = _Cache(function)
        return cast(Function, dispatcher)
    finally:
        numba.config.CACHE_DIR = chosen


def step(function: Function) -> Function:
    """Compile a function only as part of those that call it. From Python it runs as written."""
    return cast(Function, register_jitable(**_SETTINGS)(function))
