"""The few machine instructions that the loops need and numba lacks, written in LLVM's terms."""

from typing import Any

from llvmlite import ir

from kbuild.attributes.mining.loops.compiler import Array, helper, instruction, int64

_ROW = ir.VectorType(ir.IntType(8), 64)


@helper
def eight_bytes(text: Array, at: int) -> Any:
    """``text[at : at + 8]`` as one number."""
    return _eight(_address(text, at))


@helper
def bytes_between(text: Array, at: int, low: int, high: int) -> Any:
    """A bit for each byte of ``text[at : at + 64]``, set if it is from ``low`` to ``high``."""
    return _between(_address(text, at), low, high)


@helper
def copy_64_bytes(source: Array, at: int, target: Array, to: int) -> None:
    _copy(_address(source, at), _address(target, to))


@helper
def prefetch(array: Array, at: Any) -> None:
    """Start to fetch ``array[at]`` from memory, without waiting for it."""
    _fetch(_address(array, at))


@instruction("uint64 -> uint64")
def trailing_zeros(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


@helper
def _address(array: Array, at: Any) -> Any:
    return int64(array.ctypes.data) + int64(at) * array.itemsize


def _load(builder: Any, address: Any, as_type: Any) -> Any:
    return builder.load(builder.inttoptr(address, as_type.as_pointer()), align=1, typ=as_type)


@instruction("int64 -> uint64")
def _eight(builder: Any, address: Any) -> Any:
    return _load(builder, address, ir.IntType(64))


@instruction("int64 uint8 uint8 -> uint64")
def _between(builder: Any, address: Any, *limits: Any) -> Any:
    lanes, empty = ir.Constant(ir.VectorType(ir.IntType(32), 64), None), ir.Constant(_ROW, None)
    lows, highs = (
        builder.shuffle_vector(builder.insert_element(empty, limit, ir.IntType(32)(0)), empty, lanes)
        for limit in limits
    )
    loaded = _load(builder, address, _ROW)
    inside = builder.icmp_unsigned("<=", builder.sub(loaded, lows), builder.sub(highs, lows))
    return builder.bitcast(inside, ir.IntType(64))


@instruction("int64 int64 -> void")
def _copy(builder: Any, source: Any, target: Any) -> None:
    builder.store(_load(builder, source, _ROW), builder.inttoptr(target, _ROW.as_pointer()), align=1)


@instruction("int64 -> void")
def _fetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    for_reading_data = [ir.IntType(32)(option) for option in (0, 3, 1)]
    signature = ir.FunctionType(ir.VoidType(), [pointer.type, *[ir.IntType(32)] * 3])
    function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], signature)
    builder.call(function, [pointer, *for_reading_data])
