"""How the loops are compiled.

Two things here are private to numba: loading its cache without its library, and ``_nrt``, which turns off the
counting of references to arrays. Without them, mining takes a sixth longer.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching
from numpy.typing import NDArray

# Inside a loop these follow numba's rules, not those of their type stubs.
int64: Any = np.int64
uint64: Any = np.uint64
_numba: Any = numba
_FunctionCache: Any = caching.FunctionCache

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_VERSION = hashlib.sha256(
    b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
).hexdigest()


class _Cache(_FunctionCache):  # type: ignore[misc]
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # numba would first import its whole library of functions, which compiled loops no longer need.
        with suppress(Exception):
            return self._load_overload(sig, target_context)
        self.flush()  # It is damaged, and will be written again.
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def compiled(function: _Function) -> _Function:
    """A loop that Python calls. Its machine code is kept for the next run."""
    # numba names its cache after the function, and would miss a change in a helper of another file.
    function.__qualname__ += f"_{_VERSION[:12]}"
    loop = _numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # Neither the package nor the home folder is writable.
        loop._cache = _Cache(function)
    return cast(_Function, loop)


def helper(function: _Function) -> _Function:
    """A function that only other loops call."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(_Function, _numba.njit(_nrt=False, **options)(function))
