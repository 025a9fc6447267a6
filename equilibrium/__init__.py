"""Settles hangman: equilibria, optimal guessers and the fair number of misses, with proved bounds.

`__init__.pyi` lists the public names. Each is imported when it is first used, so that light
commands never load the compiler.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
