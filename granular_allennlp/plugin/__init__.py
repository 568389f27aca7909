"""All that is registered with AllenNLP. Importing this package registers it."""

from granular_allennlp.plugin import model, optimizer, predictor, scheduler
from granular_allennlp.plugin.data import corpora, curriculum, indexers, pieces, readers
from granular_allennlp.plugin.modules import (
    convolution,
    embedders,
    encoders,
    flair,
    heads,
    mark_head,
    pair_heads,
    sharing,
    word_table,
)

__all__ = [
    "convolution",
    "corpora",
    "curriculum",
    "embedders",
    "encoders",
    "flair",
    "heads",
    "indexers",
    "mark_head",
    "model",
    "optimizer",
    "pair_heads",
    "pieces",
    "predictor",
    "readers",
    "scheduler",
    "sharing",
    "word_table",
]
