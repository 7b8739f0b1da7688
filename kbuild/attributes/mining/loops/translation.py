"""A loop -> machine code that runs without numba."""

import itertools
from functools import cache
from typing import Any

import numba
import numba.extending
import numpy as np
from llvmlite import binding as llvm

from kbuild.attributes.mining.loops.compiler import ENTRY_POINT, HELPERS, INSTRUCTIONS, Function

_numba: Any = numba


def translate(loop: Function, layouts: Any, machine: Any) -> bytes:
    """An object file. Its entry point takes the flattened arguments twice: as addresses, and as numbers."""
    _register()
    signature = "int64(CPointer(voidptr), CPointer(int64))"
    function = _numba.cfunc(signature, error_model="numpy")(_entry_point(loop, layouts))
    module = llvm.parse_assembly(function.inspect_llvm())
    module.get_function(function.native_name).name = ENTRY_POINT
    # What is left undefined serves exceptions and allocation, and the loops have neither.
    unused = [
        each.name
        for each in module.functions
        if each.is_declaration and each.name.startswith(("numba_", "NRT_", "Py", "_Py"))
    ]
    traps = (f"define void @{name}() {{ call void @llvm.trap() unreachable }}" for name in unused)
    module.link_in(llvm.parse_assembly("\n".join(["declare void @llvm.trap()", *traps])))
    return bytes(machine.emit_object(module))


def _entry_point(loop: Function, layouts: Any) -> Function:
    """Such as ``lambda addresses, numbers: loop(carray(addresses[0], (numbers[1],), uint8), numbers[2])``."""
    names: dict[str, Any] = {"loop": loop, "carray": _numba.carray}
    places = itertools.count()

    def argument(kind: Any, detail: Any) -> str:
        if kind is int:
            return f"numbers[{next(places)}]"
        names[name := f"kind_{len(names)}"] = kind
        if isinstance(kind, np.dtype):
            address = f"addresses[{next(places)}]"
            return f"carray({address}, ({arguments([(int, None)] * detail)}), {name})"
        return f"{name}({arguments(detail)})"

    def arguments(layouts: Any) -> str:
        return "".join(f"{argument(*layout)}, " for layout in layouts)

    result = "loop({})" if loop.__annotations__["return"] else "(loop({}), 0)[1]"
    entry: Function = eval(f"lambda addresses, numbers: {result.format(arguments(layouts))}", names)
    return entry


@cache
def _register() -> None:
    for function in HELPERS:
        _numba.extending.register_jitable(forceinline=True, error_model="numpy")(function)
    for emit, signature in INSTRUCTIONS.items():
        _register_instruction(emit, signature)


def _register_instruction(emit: Function, signature: str) -> None:
    *parameters, result = (getattr(numba.types, name) for name in signature.replace("->", "").split())

    def typed(_context: Any, _arguments: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, *(builder.extract_value(arguments[0], at) for at in range(len(parameters))))

        return result(_numba.types.Tuple(parameters)), generate

    intrinsic = _numba.extending.intrinsic(typed)
    _numba.extending.overload(emit, jit_options={"forceinline": True}, strict=False)(
        lambda *_: lambda *arguments: intrinsic(arguments)
    )
