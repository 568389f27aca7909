"""The best dependency tree with exactly one root, projective or not."""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.decoders.batches import best_split, checked, finite
from granular_allennlp.syntax.decoders.compiling import kernel
from granular_allennlp.syntax.dependencies import lift

#: Eisner's algorithm is cubic. Past this length, the best tree of any shape is lifted instead.
MAX_EXACT_WORDS = 400


def best_heads(scores: ArrayLike, lengths: ArrayLike, *, projective: bool) -> NDArray[np.int32]:
    """The head of each word, for all rows laid end to end.

    `scores[row, i, h]` scores `h` as the head of word `i + 1`, where 0 is the root.
    """
    scores, lengths = checked(scores, lengths, extra_columns=1)
    heads = _best_heads(scores, lengths, MAX_EXACT_WORDS if projective else 0)
    if projective and lengths.max(initial=0) > MAX_EXACT_WORDS:
        for row in np.split(heads, lengths.cumsum()):
            if len(row) > MAX_EXACT_WORDS:
                row[:] = lift(row.tolist())
    return heads


@kernel
def _best_heads(
    scores: NDArray[np.float32], lengths: NDArray[np.int64], max_projective: int
) -> NDArray[np.int32]:
    heads = np.zeros(lengths.sum(), np.int32)
    start = 0
    for row, length in enumerate(lengths):
        if length > 1:
            arcs = finite(scores[row], length, length + 1)
            if length <= max_projective:
                _eisner(arcs, heads[start : start + length])
            else:
                _contract(arcs, heads[start : start + length])
        start += length
    return heads


@numba.njit
def _contract(arcs: NDArray[np.float64], heads: NDArray[np.int32]) -> None:
    """Chu-Liu-Edmonds in Tarjan's quadratic form. It overwrites `arcs`.

    Cycles among the words are contracted until one node is left, and only that node may take an
    arc from the root (Gabow and Tarjan 1984).
    """
    n = len(arcs)
    # Nodes from n on are contracted cycles, and reuse the row of a member. In a node's row,
    # `arcs` has the gain of each head's best arc into the node, and `targets` that arc's word.
    targets = np.empty((n, n + 1), np.int32)
    for word in range(n):
        targets[word] = word
    row_of, owner = np.arange(2 * n), np.arange(n)
    parent, on_path = np.full(2 * n, -1), np.zeros(2 * n, np.bool_)
    chosen, path = np.zeros(2 * n, np.int64), np.zeros(n, np.int64)
    entry = np.zeros(2 * n, np.int64)
    top, num_nodes, on_path[0] = 0, n, True
    while True:
        node = path[top]
        row, head, best = row_of[node], 0, -np.inf
        for word in range(n):
            if owner[word] != node and arcs[row, word + 1] > best:
                head, best = word + 1, arcs[row, word + 1]
        chosen[node], entry[node] = head, targets[row, head]
        if head == 0:
            break
        for column in range(n + 1):
            arcs[row, column] -= best
        source = owner[head - 1]
        if not on_path[source]:
            top += 1
            path[top], on_path[source] = source, True
            continue
        parent[node] = num_nodes
        while path[top] != source:
            top -= 1
            parent[path[top]], other = num_nodes, row_of[path[top]]
            for column in range(n + 1):
                if arcs[other, column] > arcs[row, column]:
                    arcs[row, column] = arcs[other, column]
                    targets[row, column] = targets[other, column]
        for word in range(n):
            if parent[owner[word]] == num_nodes:
                owner[word] = num_nodes
        path[top], row_of[num_nodes], on_path[num_nodes] = num_nodes, row, True
        num_nodes += 1

    # An arc into a node replaces the arcs chosen by the members on the way down to its word.
    is_replaced = np.zeros(num_nodes, np.bool_)
    for node in range(num_nodes - 1, -1, -1):
        if not is_replaced[node]:
            member = entry[node]
            heads[member] = chosen[node]
            while member != node:
                is_replaced[member], member = True, parent[member]


@numba.njit
def _eisner(arcs: NDArray[np.float64], heads: NDArray[np.int32]) -> None:
    """Eisner (1996) over the words alone; the root then takes one word that heads them all."""
    n = len(arcs)
    # complete[h, e]: word h with all that it dominates as far as word e, on either side.
    # incomplete[h, d]: the arc from h to d, with all that lies between them.
    # `mirrored` is `complete` transposed, so that every inner loop runs along rows.
    complete, mirrored, incomplete = np.zeros((n, n)), np.zeros((n, n)), np.zeros((n, n))
    for width in range(1, n):
        for left in range(n - width):
            right = left + width
            between = best_split(complete[left], complete[right], left, right, 1)[0]
            incomplete[left, right] = between + arcs[right, left + 1]
            incomplete[right, left] = between + arcs[left, right + 1]
            best = best_split(incomplete[left], mirrored[right], left + 1, right + 1, 0)[0]
            complete[left, right] = mirrored[right, left] = best
            best = best_split(incomplete[right], mirrored[left], left, right, 0)[0]
            complete[right, left] = mirrored[left, right] = best

    root = int(np.argmax(mirrored[0] + mirrored[n - 1] + arcs[:, 0]))
    stack = [(root, 0), (root, n - 1)]
    while stack:
        head, edge = stack.pop()
        if head == edge:
            continue
        low, high = (head + 1, edge + 1) if head < edge else (edge, head)
        dependent = best_split(incomplete[head], mirrored[edge], low, high, 0)[1]
        heads[dependent] = head + 1
        left, right = min(head, dependent), max(head, dependent)
        split = best_split(complete[left], complete[right], left, right, 1)[1]
        stack.append((dependent, edge))
        stack.append((left, split))
        stack.append((right, split + 1))
