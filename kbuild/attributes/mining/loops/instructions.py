"""The few machine instructions that the loops need and numba lacks, written in LLVM's terms."""

from typing import Any

import numba.extending
from llvmlite import ir
from numba import types

from kbuild.attributes.mining.loops.compiler import Array, helper, int64

_intrinsic: Any = numba.extending.intrinsic
_numba: Any = numba
_ROW = ir.VectorType(ir.IntType(8), 64)


def _load(builder: Any, address: Any, as_type: Any) -> Any:
    return builder.load(builder.inttoptr(address, as_type.as_pointer()), align=1, typ=as_type)


def _eight(_context: Any, address: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _load(builder, arguments[0], ir.IntType(64))

    return types.uint64(types.int64), emit


def _between(_context: Any, address: Any, low: Any, high: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        lanes = ir.Constant(ir.VectorType(ir.IntType(32), 64), None)
        empty = ir.Constant(_ROW, None)
        lows, highs = (
            builder.shuffle_vector(builder.insert_element(empty, limit, ir.IntType(32)(0)), empty, lanes)
            for limit in arguments[1:]
        )
        loaded = _load(builder, arguments[0], _ROW)
        inside = builder.icmp_unsigned("<=", builder.sub(loaded, lows), builder.sub(highs, lows))
        return builder.bitcast(inside, ir.IntType(64))

    return types.uint64(types.int64, types.uint8, types.uint8), emit


def _copy(_context: Any, source: Any, target: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address = builder.inttoptr(arguments[1], _ROW.as_pointer())
        builder.store(_load(builder, arguments[0], _ROW), address, align=1)

    return types.void(types.int64, types.int64), emit


def _fetch(_context: Any, address: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer = builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())
        for_reading_data = [ir.IntType(32)(option) for option in (0, 3, 1)]
        signature = ir.FunctionType(ir.VoidType(), [pointer.type, *[ir.IntType(32)] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], signature)
        builder.call(function, [pointer, *for_reading_data])

    return types.void(types.int64), emit


def _zeros(_context: Any, bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.uint64(types.uint64), emit


def _pointer(_context: Any, address: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())

    return types.voidptr(types.int64), emit


_POINTER = _intrinsic(_pointer)
_EIGHT, _BETWEEN, _COPY, _FETCH, trailing_zeros = map(_intrinsic, (_eight, _between, _copy, _fetch, _zeros))


@helper
def borrowed(array: Array) -> Any:
    """The same memory, for which numba counts no references. It would at every call of a helper."""
    return _numba.carray(_POINTER(int64(array.ctypes.data)), array.shape, array.dtype)


@helper
def _address(array: Array, at: Any) -> Any:
    return int64(array.ctypes.data) + int64(at) * array.itemsize


@helper
def eight_bytes(text: Array, at: int) -> Any:
    """``text[at : at + 8]`` as one number."""
    return _EIGHT(_address(text, at))


@helper
def bytes_between(text: Array, at: int, low: int, high: int) -> Any:
    """A bit for each byte of ``text[at : at + 64]``, set if it is from ``low`` to ``high``."""
    return _BETWEEN(_address(text, at), low, high)


@helper
def copy_64_bytes(source: Array, at: int, target: Array, to: int) -> None:
    _COPY(_address(source, at), _address(target, to))


@helper
def prefetch(array: Array, at: Any) -> None:
    """Start to fetch ``array[at]`` from memory, without waiting for it."""
    _FETCH(_address(array, at))
