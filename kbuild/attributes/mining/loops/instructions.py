"""The few machine instructions that the loops need and numba lacks, written in LLVM's terms."""

from collections.abc import Callable
from typing import Any

import numba.extending
from llvmlite import ir
from numba import types
from numba.cpython.unsafe import numbers

from kbuild.attributes.mining.loops.compiler import Array

_intrinsic: Any = numba.extending.intrinsic
_ROW = ir.VectorType(ir.IntType(8), 64)


def _address(context: Any, builder: Any, array_type: Any, arguments: Any) -> Any:
    """Of an element, where the first two arguments are an array and an index."""
    return builder.gep(context.make_array(array_type)(context, builder, arguments[0]).data, [arguments[1]])


def _load(context: Any, builder: Any, array_type: Any, arguments: Any, as_type: Any) -> Any:
    address = _address(context, builder, array_type, arguments)
    return builder.load(builder.bitcast(address, as_type.as_pointer()), align=1)


def _eight_bytes(_context: Any, text: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _load(context, builder, text, arguments, ir.IntType(64))

    return types.uint64(text, types.int64), emit


def _bytes_between(_context: Any, text: Any, at: Any, low: Any, high: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        lanes = ir.Constant(ir.VectorType(ir.IntType(32), 64), None)
        empty = ir.Constant(_ROW, None)
        lows, highs = (
            builder.shuffle_vector(builder.insert_element(empty, limit, ir.IntType(32)(0)), empty, lanes)
            for limit in arguments[2:]
        )
        loaded = _load(context, builder, text, arguments, _ROW)
        inside = builder.icmp_unsigned("<=", builder.sub(loaded, lows), builder.sub(highs, lows))
        return builder.bitcast(inside, ir.IntType(64))

    return types.uint64(text, types.int64, types.uint8, types.uint8), emit


def _copy_64_bytes(_context: Any, source: Any, at: Any, target: Any, to: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, target, arguments[2:]), _ROW.as_pointer())
        builder.store(_load(context, builder, source, arguments, _ROW), address, align=1)

    return types.void(source, types.int64, target, types.int64), emit


def _prefetch(_context: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, array, arguments), ir.IntType(8).as_pointer())
        for_reading_data = [ir.IntType(32)(option) for option in (0, 3, 1)]
        signature = ir.FunctionType(ir.VoidType(), [address.type, *[ir.IntType(32)] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], signature)
        builder.call(function, [address, *for_reading_data])

    return types.void(array, types.uint64), emit


trailing_zeros: Any = numbers.trailing_zeros
copy_64_bytes: Callable[[Array, int, Array, int], None] = _intrinsic(_copy_64_bytes)
prefetch: Callable[[Array, Any], None] = _intrinsic(_prefetch)
"""Start to fetch ``array[at]`` from memory, without waiting for it."""
eight_bytes: Callable[[Array, int], Any] = _intrinsic(_eight_bytes)
"""``text[at : at + 8]`` as one number."""
bytes_between: Callable[[Array, int, int, int], Any] = _intrinsic(_bytes_between)
"""A bit for each byte of ``text[at : at + 64]``, set if it is from ``low`` to ``high``."""
