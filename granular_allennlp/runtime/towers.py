"""A tower of BiLSTMs and its heads, in 8-bit integers with fixed scales.

A row's results depend on that row alone. States lie between -1 and 1, so they need no calibration.
"""

from collections.abc import Mapping
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from granular_allennlp.pipeline.pairs import Floats, Integers
from granular_allennlp.runtime.products import ROWS, UNIT, ZERO, Linear, add_product, apply, packed
from granular_allennlp.syntax.decoders import lanes
from granular_allennlp.syntax.decoders.compiling import kernel
from granular_allennlp.syntax.decoders.lanes import LANES, load, multiply_add, splat, store

type Bytes = NDArray[np.uint8]

#: A BiLSTM's width must be a multiple of this.
WIDTH_STEP = 2 * LANES
#: The arrays of a linear layer, as `packed` takes them.
PARTS = ("weights", "scales", "biases")
DIRECTIONS = ("forwards", "backwards")


class Int8Tower:
    """`columns` are its part of each word's vector, and `heads` gives each layer's width.

    `arrays` are named as in `parser/0/forwards/inputs/weights` and `xpos/weights`.
    """

    def __init__(
        self,
        name: str,
        arrays: Mapping[str, np.ndarray],
        *,
        columns: tuple[int, int],
        depth: int,
        heads: dict[str, int],
    ) -> None:
        def linear(prefix: str, num_inputs: int, num_outputs: int) -> Linear:
            weights, scales, biases = (arrays[f"{prefix}/{part}"] for part in PARTS)
            if weights.shape != (num_outputs, num_inputs):  # The kernels check no bounds.
                raise ValueError(f"{prefix} has weights of shape {weights.shape}")
            return packed(weights, scales, biases)

        self._columns, width = slice(*columns), columns[1] - columns[0]
        self._input_width = width
        self._levels: list[list[tuple[Linear, Linear]]] = []
        for level in range(depth):
            size = len(arrays[f"{name}/{level}/forwards/states/scales"]) // 4 // LANES * LANES
            self._levels.append([])
            for direction in DIRECTIONS:
                inputs = linear(f"{name}/{level}/{direction}/inputs", width, 4 * size)
                states = linear(f"{name}/{level}/{direction}/states", size, 4 * size)
                self._levels[-1].append(
                    (inputs._replace(biases=inputs.biases + states.biases), states)
                )
            width = 2 * size
        self._heads = {layer: (linear(layer, width, size), size) for layer, size in heads.items()}

    def score(self, vectors: Bytes, lengths: Integers) -> dict[str, Floats]:
        """Each head's output, for rows laid end to end."""
        states = np.ascontiguousarray(vectors[:, self._columns])
        if states.shape != (sum(lengths.tolist()), self._input_width) or states.dtype != np.uint8:
            raise ValueError(f"word vectors of shape {vectors.shape} do not fit the tower")
        order = (-lengths).argsort()
        rows = (lengths.cumsum() - lengths)[order], lengths[order]
        for forwards, backwards in self._levels:
            states = _bilstm(states, *rows, *forwards, *backwards)
        return {
            layer: _project(head, states)[: len(vectors), :width]
            for layer, (head, width) in self._heads.items()
        }


@kernel
def _project(layer: Linear, states: Bytes) -> Floats:
    outputs = np.empty((len(states), len(layer.scales)), np.float32)
    for row in range(0, len(states), 16 * ROWS):
        apply(layer, states[row : row + 16 * ROWS], outputs[row:])
    return outputs


@kernel
def _bilstm(
    inputs: Bytes,
    starts: Integers,
    lengths: Integers,
    forward_inputs: Linear,
    forward_states: Linear,
    backward_inputs: Linear,
    backward_states: Linear,
) -> Bytes:
    """The rows come longest first, and are run `ROWS` at a time. The result is padded to that."""
    size = len(forward_states.scales) // 4
    outputs = np.zeros((len(inputs) + -len(inputs) % ROWS, 2 * size), np.uint8)
    for backward in range(2):
        from_inputs = backward_inputs if backward else forward_inputs
        from_states = backward_states if backward else forward_states
        for first in range(0, len(lengths), ROWS):
            # Each step's word in each row, or -1 once the row has ended.
            words = np.full((lengths[first], ROWS), -1)
            for row in range(min(ROWS, len(lengths) - first)):
                start, length = starts[first + row], lengths[first + row]
                for step in range(length):
                    words[step, row] = start + (length - 1 - step if backward else step)
            _lstm(inputs, words, from_inputs, from_states, outputs, backward * size)
    return outputs


@numba.njit
def _lstm(
    inputs: Bytes, words: Integers, from_inputs: Linear, from_states: Linear, out: Bytes, at: int
) -> None:
    size, width = len(from_states.scales) // 4, inputs.shape[1]
    # The words in the order in which they are read. A step takes `ROWS` rows of `gates` at once.
    order = words.ravel()[words.ravel() >= 0]
    gathered = np.empty((len(order) + -len(order) % ROWS, width), np.uint8)
    for place in range(len(order)):
        source, target = inputs[order[place]], gathered[place]
        for k in range(width):
            target[k] = source[k]
    gates = np.empty((len(gathered) + ROWS, 4 * size), np.float32)
    apply(from_inputs, gathered, gates)
    gates[len(gathered) :] = 0

    states, cells = np.full((ROWS, size), ZERO, np.uint8), np.zeros((ROWS, size), np.float32)
    sums, place = np.zeros((ROWS, 4 * size), np.float32), 0
    for step in range(len(words)):
        add_product(from_states, states, gates[place:], sums, words[step, 1] < 0)
        for row in range(ROWS):
            if words[step, row] < 0:
                break
            place += 1
            for unit in range(0, size, LANES):
                gate, own = 4 * size * row + unit, size * row + unit
                added = _sigmoid(load(sums, gate)) * _tanh(load(sums, gate + 2 * size))
                cell = multiply_add(_sigmoid(load(sums, gate + size)), load(cells, own), added)
                store(cells, own, cell)
                state = _sigmoid(load(sums, gate + 3 * size)) * _tanh(cell)
                state = multiply_add(state, splat(float(UNIT)), splat(ZERO + 0.5))
                _store_bytes(states, own, state)
                _store_bytes(out, words[step, row] * 2 * size + at + unit, state)


@numba.njit(forceinline=True)
def _tanh(x: Any) -> Any:
    """Lambert's continued fraction, which is within 0.0001 up to where it reaches 1."""
    x = lanes.minimum(lanes.maximum(x, splat(-4.97)), splat(4.97))
    y = x * x
    odd = multiply_add(multiply_add(y + splat(378.0), y, splat(17325.0)), y, splat(135135.0))
    even = multiply_add(multiply_add(splat(28.0), y, splat(3150.0)), y, splat(62370.0))
    return x * odd / multiply_add(even, y, splat(135135.0))


@numba.njit(forceinline=True)
def _sigmoid(x: Any) -> Any:
    return multiply_add(_tanh(x * splat(0.5)), splat(0.5), splat(0.5))


@lanes.instruction(types.none)
def _store_bytes(builder: Any, array: Any, position: Any, vector: Any) -> None:
    integers, octets = (ir.VectorType(ir.IntType(bits), LANES) for bits in (32, 8))
    whole = builder.trunc(builder.fptosi(vector, integers), octets)
    builder.store(whole, lanes.address(builder, array, position, octets), align=1)
