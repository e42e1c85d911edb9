"""Compare part-of-speech taggers. The public API is listed in `__init__.pyi`."""

import lazy_loader

# Names load on first use, so that a command or a worker pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
