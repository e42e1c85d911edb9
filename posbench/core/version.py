"""The installed version of posbench."""

from importlib.metadata import version

__version__ = version("posbench")
