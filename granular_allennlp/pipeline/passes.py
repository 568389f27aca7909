"""One pass of a network over sequences of any length, in bounded memory."""

from itertools import groupby, pairwise

import numpy as np

from granular_allennlp.pipeline.decoding import Decoded, decode
from granular_allennlp.pipeline.network import Network, Scorer, Stage, layers_by_stage
from granular_allennlp.pipeline.pairs import Floats, Integers
from granular_allennlp.syntax.labelled import BOUNDARY, SENTENCE_ENDS
from granular_allennlp.text.windows import Windows


def run_pass(
    network: Network, scorer: Scorer, stage: Stage, breaks: list[int], windows: Windows
) -> Decoded:
    """Decode the stage's layers. Each sequence, up to a break, is read alone.

    One that is longer than a window is scored in windows, and still decoded whole.
    """
    layers = layers_by_stage(network.decoders).get(stage, [])
    decoders = {layer: network.decoders[layer] for layer in layers}
    if not layers or not breaks:
        return Decoded.empty(layers)
    parts, firsts = [], [0]
    for _, ends in groupby(breaks, lambda end: end // network.group_words):
        edges = np.array([firsts[-1], *ends])
        lengths = edges[1:] - edges[:-1]
        if max(lengths.tolist()) <= windows.length:
            outputs = scorer(stage, edges[:-1], lengths)
        else:
            outputs = _in_windows(scorer, stage, firsts[-1], lengths, windows, network.group_words)
        if stage == "boundaries":  # A paragraph ends a sentence; the model only says which kind.
            goes_on = [
                n for n, name in enumerate(decoders[BOUNDARY].labels) if name not in SENTENCE_ENDS
            ]
            outputs[BOUNDARY][lengths.cumsum()[:, None] - 1, goes_on] = -1e9
        parts.append(decode(decoders, outputs, lengths))
        firsts.append(int(edges[-1]))
    return Decoded.joined(parts, firsts)


def _in_windows(
    scorer: Scorer, stage: Stage, first: int, lengths: Integers, windows: Windows, group_words: int
) -> dict[str, Floats]:
    placement = windows.over(lengths)
    cuts = np.flatnonzero(np.diff(placement.starts // (2 * group_words))) + 1
    parts: dict[str, list[Floats]] = {}
    for low, high in pairwise([0, *cuts.tolist(), len(placement.starts)]):
        starts, ends, core_starts, core_ends = (column[low:high] for column in placement)
        widths = ends - starts
        shifts = (widths.cumsum() - widths - starts).repeat(core_ends - core_starts)
        cores = np.arange(core_starts[0], core_ends[-1]) + shifts
        for layer, values in scorer(stage, first + starts, widths).items():
            parts.setdefault(layer, []).append(values[cores])
    return {layer: np.concatenate(values) for layer, values in parts.items()}
