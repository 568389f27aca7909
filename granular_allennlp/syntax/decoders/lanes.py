"""Sixteen floats as one value in compiled code. LLVM maps it to any processor's vector registers.

numba vectorises only long, simple loops; a sentence's loops are short. No bounds are checked, and
positions count an array's items as if it were flat.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
FLOATS = ir.VectorType(ir.FloatType(), LANES)


class VectorType(types.Type):
    def __init__(self, layout: ir.VectorType) -> None:
        super().__init__(f"Vector({layout})")
        self.layout = layout


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: VectorType) -> None:
        super().__init__(manager, kind, kind.layout)


Floats = VectorType(FLOATS)


def instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turns `emit(builder, *values)` into a function for compiled code, of up to three arguments.

    An array arrives as a pointer to its first item. The function's value is of type `result`.
    """

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            plain = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *plain)

        by_count = {
            2: lambda _, a: (result(a), generate),
            3: lambda _, a, b: (result(a, b), generate),
            4: lambda _, a, b, c: (result(a, b, c), generate),
        }
        return intrinsic(by_count[emit.__code__.co_argcount])

    return decorate


def address(builder: Any, array: Any, position: Any, layout: Any) -> Any:
    return builder.bitcast(builder.gep(array, [position]), layout.as_pointer())


def repeated(builder: Any, value: Any, count: int = LANES) -> Any:
    blank = ir.VectorType(value.type, count)(ir.Undefined)
    first = builder.insert_element(blank, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(ir.IntType(32), count)(None))


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


@instruction(Floats)
def load(builder: Any, floats: Any, position: Any) -> Any:
    return builder.load(address(builder, floats, position, FLOATS), align=1)


@instruction(types.none)
def store(builder: Any, floats: Any, position: Any, vector: Any) -> None:
    builder.store(vector, address(builder, floats, position, FLOATS), align=1)


@instruction(Floats)
def splat(builder: Any, number: Any) -> Any:
    is_double = isinstance(number.type, ir.DoubleType)
    return repeated(builder, builder.fptrunc(number, ir.FloatType()) if is_double else number)


@instruction(Floats)
def maximum(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@instruction(Floats)
def minimum(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", first, second), first, second)


@instruction(Floats)
def multiply_add(builder: Any, first: Any, second: Any, addend: Any) -> Any:
    return call_llvm(builder, f"llvm.fmuladd.v{LANES}f32", FLOATS, first, second, addend)


def _add_operator(symbol: Any, name: str) -> None:
    apply = instruction(Floats)(lambda builder, a, b: getattr(builder, name)(a, b))
    overload(symbol)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == Floats else None)


_add_operator(operator.add, "fadd")
_add_operator(operator.sub, "fsub")
_add_operator(operator.mul, "fmul")
_add_operator(operator.truediv, "fdiv")
