"""All that is registered with AllenNLP. Importing this package registers it."""

from granular_allennlp.plugin import model, optimizer, predictor, scheduler
from granular_allennlp.plugin.data import corpora, curriculum, indexers, readers
from granular_allennlp.plugin.modules import (
    embedders,
    encoders,
    flair,
    heads,
    pair_heads,
    sharing,
    word_table,
)

__all__ = [
    "corpora",
    "curriculum",
    "embedders",
    "encoders",
    "flair",
    "heads",
    "indexers",
    "model",
    "optimizer",
    "pair_heads",
    "predictor",
    "readers",
    "scheduler",
    "sharing",
    "word_table",
]
