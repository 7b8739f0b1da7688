"""How the loops are compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

# Inside a loop these follow numba's rules, not those of their type stubs.
int64: Any = np.int64
uint64: Any = np.uint64
_njit: Any = numba.njit

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_VERSION = hashlib.sha256(
    b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
).hexdigest()


def compiled(function: _Function) -> _Function:
    """A loop that Python calls. Its machine code is kept for the next run."""
    # numba names its cache after the function, and would miss a change in a helper of another file.
    function.__qualname__ += f"_{_VERSION[:12]}"
    try:
        return cast(_Function, _njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:  # Neither the package nor the home folder is writable.
        return cast(_Function, _njit(nogil=True, error_model="numpy")(function))


def helper(function: _Function) -> _Function:
    """A function that only other loops call."""
    return cast(_Function, _njit(forceinline=True, error_model="numpy")(function))
