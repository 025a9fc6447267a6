"""Settles hangman: equilibria, optimal guessers and the fair number of misses, with proved bounds.

`__init__.pyi` lists the public names. Each is imported when it is first used, so that light
commands never load the compiler.
"""

import sys
from types import ModuleType

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    """Importing the folder `climb` would make it an attribute, in place of the function `climb`."""

    def __setattr__(self, name: str, value: object) -> None:
        if not (isinstance(value, ModuleType) and name in __all__):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
