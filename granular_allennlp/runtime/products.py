"""The product of bytes and 7-bit weights, in the processor's own instructions for it.

Sums are of integers, so they are exact: the same in any batch, and on any processor.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from granular_allennlp.syntax.decoders.lanes import address, call_llvm, repeated

type Floats = NDArray[np.float32]

#: A value from -1 to 1 is held in a byte as `ZERO + UNIT * value`.
ZERO, UNIT = 128, 127
#: AVX2 adds pairs of products in 16 bits, which larger weights would overflow.
MAX_WEIGHT = 63
#: A tile of results is made in registers. Each instruction takes `_DEPTH` bytes of a row.
ROWS, COLUMNS, _DEPTH = 4, 64, 4

_I8, _I16, _I32, _I64 = map(ir.IntType, (8, 16, 32, 64))
#: Without VNNI, by the sums in a register: what multiplies bytes, and shorts, and adds each pair.
_PAIR_PRODUCTS = {
    8: ("llvm.x86.avx2.pmadd.ub.sw", "llvm.x86.avx2.pmadd.wd"),
    16: ("llvm.x86.avx512.pmaddubs.w.512", "llvm.x86.avx512.pmaddw.d.512"),
}


class Linear(NamedTuple):
    """A linear layer over bytes. Its outputs are padded to whole tiles."""

    #: Shape: (num_outputs / COLUMNS, num_inputs / _DEPTH, COLUMNS, _DEPTH)
    weights: NDArray[np.int8]
    scales: Floats
    biases: Floats


def packed(weights: NDArray[np.int8], scales: np.ndarray, biases: np.ndarray) -> Linear:
    """The layer `scales * (weights @ values) + biases`."""
    num_outputs, num_inputs = weights.shape
    if num_inputs % _DEPTH or not scales.shape == biases.shape == (num_outputs,):
        raise ValueError(f"weights of shape {weights.shape} do not make a layer")
    padding = (0, -num_outputs % COLUMNS)
    tiles = np.pad(weights, (padding, (0, 0))).reshape(-1, COLUMNS, num_inputs // _DEPTH, _DEPTH)
    # A load that crosses two lines of the cache takes twice as long.
    memory = np.empty(tiles.size + 64, np.int8)
    aligned = memory[-memory.ctypes.data % 64 :][: tiles.size].reshape(tiles.swapaxes(1, 2).shape)
    aligned[:] = tiles.swapaxes(1, 2)
    scales = scales / UNIT
    biases = biases - ZERO * scales.astype(float) * weights.sum(1)
    return Linear(aligned, *(np.pad(part, padding).astype(np.float32) for part in (scales, biases)))


@numba.njit
def apply(layer: Linear, inputs: NDArray[np.uint8], outputs: Floats) -> None:
    """Write the layer's output for each row. Their number must be a multiple of `ROWS`."""
    for column in range(0, len(layer.scales), COLUMNS):
        weights, scales = layer.weights[column // COLUMNS], layer.scales[column:]
        biases = layer.biases[column:]
        for row in range(0, len(inputs), ROWS):
            _tile(inputs[row:], weights, scales, biases, 0, outputs[row, column:], outputs.shape[1])


@numba.njit(forceinline=True)
def add_product(
    layer: Linear, inputs: NDArray[np.uint8], bases: Floats, sums: Floats, is_alone: bool
) -> None:
    """Write the output for `ROWS` rows, or only the first, with `bases` in place of the biases."""
    width = len(layer.scales)
    for column in range(0, width, COLUMNS):
        weights, scales = layer.weights[column // COLUMNS], layer.scales[column:]
        if is_alone:
            _strip(inputs, weights, scales, bases[0, column:], width, sums[0, column:], width)
        else:
            _tile(inputs, weights, scales, bases[0, column:], width, sums[0, column:], width)


def _product_of(num_rows: int) -> Any:
    """`out = bases + scales * (inputs @ weights)`. A step is the distance between two rows."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        rows, matrix, factors, starts, results = (
            context.make_array(signature.args[n])(context, builder, values[n])
            for n in (0, 1, 2, 3, 5)
        )
        features = context.codegen().magic_tuple()[2].split(",")
        lanes, count, add_dots = _instructions(features)
        floats = ir.VectorType(ir.FloatType(), lanes)
        width = min(lanes * count * ROWS // num_rows, COLUMNS)

        def at(array: Any, row_step: Any, row: int, column: int) -> Any:
            position = builder.add(builder.mul(row_step, _I64(row)), _I64(column))
            return address(builder, array.data, position, floats)

        for first in range(0, COLUMNS, width):
            columns = range(first, first + width, lanes)
            sums = _sums(builder, rows, matrix, (num_rows, columns), add_dots)
            for (row, column), total in sums.items():
                scale = builder.load(at(factors, _I64(0), 0, column), align=1)
                base = builder.load(at(starts, values[4], row, column), align=1)
                result = builder.fadd(builder.fmul(builder.sitofp(total, floats), scale), base)
                builder.store(result, at(results, values[6], row, column), align=1)

    return intrinsic(
        lambda _, inputs, weights, scales, bases, base_step, out, step: (
            types.none(inputs, weights, scales, bases, types.intp, out, types.intp),
            generate,
        )
    )


_tile, _strip = _product_of(ROWS), _product_of(1)


def _sums(
    builder: Any, rows: Any, matrix: Any, tile: tuple[int, range], add_dots: Any
) -> dict[Any, Any]:
    """Emits the loop over the depth, and gives the integer sums by row and first column."""
    num_rows, columns = tile
    integers, octets = ir.VectorType(_I32, columns.step), ir.VectorType(_I8, _DEPTH * columns.step)
    places = [(row, column) for row in range(num_rows) for column in columns]
    sums = {place: cgutils.alloca_once_value(builder, integers(None)) for place in places}
    row_step = builder.extract_value(rows.strides, 0)
    with cgutils.for_range(builder, builder.extract_value(matrix.shape, 0)) as loop:
        depth = builder.mul(loop.index, _I64(_DEPTH))
        start = builder.mul(depth, _I64(COLUMNS))
        weights = {
            column: builder.load(
                address(builder, matrix.data, builder.add(start, _I64(_DEPTH * column)), octets),
                align=1,
            )
            for column in columns
        }
        for row in range(num_rows):
            position = builder.add(builder.mul(row_step, _I64(row)), depth)
            four = builder.load(address(builder, rows.data, position, _I32), align=1)
            inputs = builder.bitcast(repeated(builder, four, columns.step), octets)
            for column in columns:
                total = builder.load(sums[row, column])
                builder.store(add_dots(builder, total, inputs, weights[column]), sums[row, column])
    return {place: builder.load(total) for place, total in sums.items()}


def _instructions(features: list[str]) -> tuple[int, int, Any]:
    """The sums in a register, the registers to use for a row, and how to add to one."""
    if {"+avx512vnni", "+avx512bw"} <= {*features}:
        return 16, 4, _vnni
    if "+avxvnni" in features:
        return 8, 2, _vnni
    if "+avx512bw" in features:
        return 16, 4, _by_pairs
    return (8, 2, _by_pairs) if "+avx2" in features else (4, 2, _portable)


def _vnni(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    name = f"llvm.x86.avx512.vpdpbusd.{32 * sums.type.count}"
    return call_llvm(builder, name, sums.type, sums, inputs, weights)


def _by_pairs(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    of_bytes, of_shorts = _PAIR_PRODUCTS[sums.type.count]
    shorts = ir.VectorType(_I16, 2 * sums.type.count)
    pairs = call_llvm(builder, of_bytes, shorts, inputs, weights)
    fours = call_llvm(builder, of_shorts, sums.type, pairs, shorts([1] * shorts.count))
    return builder.add(sums, fours)


def _portable(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    def add_neighbours(vector: Any) -> Any:
        half = vector.type.count // 2
        picks = (ir.VectorType(_I32, half)([*range(odd, 2 * half, 2)]) for odd in (0, 1))
        return builder.add(*(builder.shuffle_vector(vector, vector, pick) for pick in picks))

    shorts = ir.VectorType(_I16, inputs.type.count)
    pairs = add_neighbours(builder.mul(builder.zext(inputs, shorts), builder.sext(weights, shorts)))
    wide = builder.sext(pairs, ir.VectorType(_I32, pairs.type.count))
    return builder.add(sums, add_neighbours(wide))
