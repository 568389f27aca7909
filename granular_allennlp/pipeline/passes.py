"""One pass of a network over sequences of any length, in bounded memory."""

import numpy as np

from granular_allennlp.pipeline.decoding import Decoded, decode
from granular_allennlp.pipeline.network import Network, Scorer, Stage, layers_by_stage
from granular_allennlp.pipeline.rows import batches
from granular_allennlp.text.windows import Windows

#: About this many of the network's output values are held at a time.
GROUP_VALUES = 1 << 23


def run_pass(
    network: Network, scorer: Scorer, stage: Stage, breaks: list[int], windows: Windows
) -> Decoded:
    """Decode the stage's layers. Each sequence, up to a break, is read alone.

    One that is longer than a window is scored in windows, and still decoded whole.
    """
    layers = layers_by_stage(network.decoders).get(stage, [])
    decoders = {layer: network.decoders[layer] for layer in layers}
    result = Decoded()
    if not layers or not breaks:
        return result
    ends = np.array(breaks)
    width = sum(decoder.width for decoder in decoders.values())
    cuts = np.flatnonzero(np.diff(ends * width // GROUP_VALUES)) + 1
    offset = 0
    for lengths in np.split(np.diff(ends, prepend=0), cuts):
        size = int(lengths.sum())
        outputs = {layer: np.empty((size, decoders[layer].width), np.float32) for layer in layers}
        starts, stops, core_starts, core_ends = windows.over(lengths)
        widths = stops - starts
        for rows in batches(widths, padding=network.takes_padding):
            # Shape: (num_rows, longest)
            positions = starts[rows, None] + np.arange(widths[rows[-1]])
            in_core = (positions >= core_starts[rows, None]) & (positions < core_ends[rows, None])
            for layer, values in scorer(stage, offset + starts[rows], widths[rows]).items():
                outputs[layer][positions[in_core]] = values[in_core]
        result.extend(decode(decoders, outputs, lengths))
        offset += size
    return result
