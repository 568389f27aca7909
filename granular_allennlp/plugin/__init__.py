"""All that is registered with AllenNLP. Importing this package registers it."""

from granular_allennlp.plugin import (
    baseline,
    history,
    initializer,
    model,
    optimizer,
    predictor,
    recovery,
    scheduler,
)
from granular_allennlp.plugin.data import corpora, curriculum, indexers, pieces, readers
from granular_allennlp.plugin.modules import (
    cached,
    convolution,
    embedders,
    encoders,
    flair,
    heads,
    mark_head,
    meta_lstm,
    pair_heads,
    sharing,
    word_table,
)

__all__ = [
    "baseline",
    "cached",
    "convolution",
    "corpora",
    "curriculum",
    "embedders",
    "encoders",
    "flair",
    "heads",
    "history",
    "indexers",
    "initializer",
    "mark_head",
    "meta_lstm",
    "model",
    "optimizer",
    "pair_heads",
    "pieces",
    "predictor",
    "readers",
    "recovery",
    "scheduler",
    "sharing",
    "word_table",
]
