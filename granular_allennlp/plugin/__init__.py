"""All that is registered with AllenNLP. Importing this package registers it."""

from granular_allennlp.plugin import model, optimizer, predictor
from granular_allennlp.plugin.data import corpora, curriculum, indexers, readers
from granular_allennlp.plugin.modules import embedders, encoders, flair, heads, sharing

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
    "predictor",
    "readers",
    "sharing",
]
