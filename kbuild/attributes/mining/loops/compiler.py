"""Marking the loops, and calling their machine code.

numba takes longer to start than a book takes to mine. So it only makes the code, once, in ``translation``.
Later runs load that code from the cache with llvmlite, and call it through ctypes.
"""

import array
import ctypes
import hashlib
import threading
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import binding as llvm
from numpy.typing import NDArray

from kbuild.support.caching import versioned_folder
from kbuild.support.files import replacing

# Inside a loop these follow numba's rules, not those of their type stubs.
int64: Any = np.int64
uint64: Any = np.uint64

Array = NDArray[Any]
Function = Callable[..., Any]
_Function = TypeVar("_Function", bound=Function)

ENTRY_POINT = "loop"
HELPERS: list[Function] = []
INSTRUCTIONS: dict[Function, str] = {}

_C_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_LOADING = threading.Lock()


def helper(function: _Function) -> _Function:
    """A function that only other loops call."""
    HELPERS.append(function)
    return function


def instruction(signature: str) -> Callable[[Function], Function]:
    """A helper that is written in LLVM's terms. It gets a builder before the arguments of its signature."""

    def mark(emit: Function) -> Function:
        INSTRUCTIONS[emit] = signature
        return emit

    return mark


def compiled(loop: _Function) -> _Function:
    """A loop that Python calls with integers, contiguous arrays and named tuples of them."""

    @wraps(helper(loop))
    def call(*arguments: Any) -> Any:
        numbers = array.array("q")
        layouts = tuple(_flatten(argument, numbers) for argument in arguments)
        with _LOADING:
            code, _ = _machine_code(loop, layouts)
        address, _ = numbers.buffer_info()
        return code(address, address)

    return cast(_Function, call)


def _flatten(value: Any, numbers: "array.array[int]") -> Any:
    """Append an integer, or an array's address and shape. Returns the layout that reads them back."""
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        numbers.extend((value.ctypes.data, *value.shape))
        return value.dtype, value.ndim
    if isinstance(value, tuple):
        return type(value), tuple(_flatten(field, numbers) for field in value)
    numbers.append(value)
    return int, None


@cache
def _machine_code(loop: Function, layouts: Any) -> tuple[Function, Any]:
    """The loop as a C function, and the engine in whose memory it lies."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(*processor, opt=3, jit=True)
    key = hashlib.sha256(repr((layouts, target.triple, processor)).encode()).hexdigest()
    path = _folder() / f"{loop.__name__}-{key[:16]}"
    kept = path.read_bytes() if path.exists() else b""
    checksum, code = kept[:32], kept[32:]
    if checksum != hashlib.sha256(code).digest():
        from kbuild.attributes.mining.loops.translation import translate

        code = translate(loop, layouts, machine)
        with replacing(path) as draft:
            draft.write_bytes(hashlib.sha256(code).digest() + code)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _C_FUNCTION(engine.get_function_address(ENTRY_POINT)), engine


@cache
def _folder() -> Path:
    return versioned_folder("loops", code=["attributes/mining/loops/*.py"], settings=llvm.llvm_version_info)
