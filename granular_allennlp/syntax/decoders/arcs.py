"""The best dependency tree with exactly one root, projective or not."""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.decoders.charts import (
    Table,
    best_joins,
    best_split,
    checked,
    finite,
    new_charts,
)
from granular_allennlp.syntax.decoders.compiling import kernel
from granular_allennlp.syntax.decoders.lanes import LANES, load, store

#: Eisner's algorithm is cubic. Past this length, the best tree of any shape is taken instead.
MAX_PROJECTIVE_WORDS = 600


def best_heads(scores: ArrayLike, *, projective: bool) -> NDArray[np.int32]:
    """The head of each word, counting from 1, and 0 for the root.

    `scores[i, j]` scores word `j` as the head of word `i`, and `scores[i, i]` word `i` as the root.
    """
    scores = checked(scores)
    return _best_heads(scores, len(scores), MAX_PROJECTIVE_WORDS * projective)


@kernel
def _best_heads(scores: Table, n: int, max_projective: int) -> NDArray[np.int32]:
    heads = np.zeros(n, np.int32)
    fill_heads(scores, n, max_projective, heads)
    return heads


@numba.njit
def fill_heads(scores: Table, n: int, max_projective: int, heads: NDArray[np.int32]) -> None:
    """`best_heads` for compiled code. `heads` must hold zeros."""
    if n <= max_projective:
        _eisner(scores, n, heads)
    else:
        _contract(scores, n, heads)


@numba.njit(forceinline=True)
def _gain(scores: Table, spent: NDArray[np.float64], word: int, head: int) -> float:
    """An arc's score, less those of the arcs that it would replace."""
    return finite(scores[word, head - 1 if head else word]) - spent[word]


@numba.njit
def _contract(scores: Table, n: int, heads: NDArray[np.int32]) -> None:
    """Chu-Liu-Edmonds in Tarjan's quadratic form.

    Cycles among the words are contracted until one node is left, and only that node may take an
    arc from the root (Gabow and Tarjan 1984).
    """
    # Nodes from n on are contracted cycles, and reuse the row of a member. A node's row has, for
    # each head, the word by which that head best enters the node.
    targets, spent = np.empty((n, n + 1), np.uint16), np.zeros(n)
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
            gain = _gain(scores, spent, targets[row, word + 1], word + 1)
            if owner[word] != node and gain > best:
                head, best = word + 1, gain
        chosen[node], entry[node] = head, targets[row, head]
        if head == 0:
            break
        for word in range(n):
            if owner[word] == node:
                spent[word] += best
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
                ours, theirs = targets[row, column], targets[other, column]
                if _gain(scores, spent, theirs, column) > _gain(scores, spent, ours, column):
                    targets[row, column] = theirs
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
def _eisner(scores: Table, n: int, heads: NDArray[np.int32]) -> None:
    """Eisner (1996) over the words alone; the root then takes one word that heads them all."""
    # A span is headed by its first word (rightward) or its last (leftward). A complete one has all
    # that its head dominates in it; an arc's span has the arc and what lies between its ends.
    charts = new_charts(4, n)
    rightward, leftward, right_arcs, left_arcs = charts[0], charts[1], charts[2], charts[3]
    for first in range(n):
        for last in range(first + 1, n):
            right_arcs[last - first, first] = finite(scores[last, first])
            left_arcs[last - first, first] = finite(scores[first, last])
    for width in range(1, n):
        for first in range(0, n - width, LANES):
            place = width * charts.shape[2] + first
            between = best_joins(rightward, leftward, width, first, 0, 1)
            store(right_arcs, place, load(right_arcs, place) + between)
            store(left_arcs, place, load(left_arcs, place) + between)
            store(rightward, place, best_joins(right_arcs, rightward, width, first, 1, 0))
            store(leftward, place, best_joins(leftward, left_arcs, width, first, 0, 0))

    root, best = 0, -np.inf
    for word in range(n):
        total = leftward[word, 0] + rightward[n - 1 - word, word] + finite(scores[word, word])
        if total > best:
            root, best = word, total
    stack = [(root, 0), (root, n - 1)]
    while stack:
        head, edge = stack.pop()
        if head < edge:
            dependent = head + best_split(right_arcs, rightward, edge - head, head, 1, 0)
        elif head > edge:
            dependent = edge + best_split(leftward, left_arcs, head - edge, edge, 0, 0)
        else:
            continue
        heads[dependent] = head + 1
        first, last = min(head, dependent), max(head, dependent)
        split = first + best_split(rightward, leftward, last - first, first, 0, 1)
        stack.append((dependent, edge))
        stack.append((first, split))
        stack.append((last, split + 1))
