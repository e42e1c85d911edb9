"""What a plugin may use besides the public API. The names are listed in `helpers.pyi`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__package__, __file__)
