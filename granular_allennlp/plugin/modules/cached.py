"""A frozen embedder whose features are computed once, and kept on disk by model and text."""

import hashlib
import os
import sqlite3
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.modules import TokenEmbedder
from overrides import override
from torch import Tensor, nn

from granular_allennlp.plugin.modules.precision import bfloat16_products

_KEY = "text_key"
_KEY_BYTES = 16
#: How long to wait while another process writes.
_LOCK_SECONDS = 600


@TokenIndexer.register("granular_cached")
class KeyedIndexer(TokenIndexer):
    """Adds to the tensors of `indexer` a digest of each row's, which padding does not change."""

    def __init__(self, indexer: TokenIndexer) -> None:
        super().__init__()
        self.indexer = indexer

    @override(check_signature=False)
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        self.indexer.count_vocab_items(token, counter)

    @override(check_signature=False)
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list]:
        indices = self.indexer.tokens_to_indices(tokens, vocabulary)
        if "mask" not in indices:
            raise ConfigurationError("granular_cached is for Hugging Face and Flair embeddings")
        digest = hashlib.blake2b(repr(indices).encode(), digest_size=_KEY_BYTES).digest()
        return indices | {_KEY: list(digest)}

    @override(check_signature=False)
    def as_padded_tensor_dict(
        self, tokens: dict[str, list], padding_lengths: dict[str, int]
    ) -> dict[str, Tensor]:
        own = {name: indices for name, indices in tokens.items() if name != _KEY}
        key = torch.tensor(tokens[_KEY], dtype=torch.uint8)
        return self.indexer.as_padded_tensor_dict(own, padding_lengths) | {_KEY: key}


@TokenEmbedder.register("granular_cached")
class CachedEmbedder(TokenEmbedder):
    """`embedder`, frozen and without dropout, with its features rounded to 16 bits.

    The cache serves a model that is in training, its validation included. A loaded archive
    computes its features, so the text that it analyses is not kept.

    # Parameters

    directory : by default `granular_allennlp/features` in the user's cache folder.
    bfloat16 : compute with matrix products in bfloat16, where the processor or GPU has them.
    """

    def __init__(
        self, embedder: TokenEmbedder, directory: str | None = None, bfloat16: bool = False
    ) -> None:
        super().__init__()
        self.embedder = embedder.requires_grad_(False).eval()
        self._directory, self._bfloat16 = directory, bfloat16
        self._is_caching = False

    @override
    def get_output_dim(self) -> int:
        return self.embedder.get_output_dim()

    def train(self, mode: bool = True) -> Self:
        self.training = mode
        self._is_caching |= mode
        return self

    def forward(self, text_key: Tensor, mask: Tensor, **inputs: Tensor) -> Tensor:
        keys = list(map(bytes, text_key.tolist()))
        features = self._read(keys) if self._is_caching else {}
        if missing := {key: row for row, key in enumerate(keys) if key not in features}:
            rows = torch.tensor(list(missing.values()), device=mask.device)
            own = {name: values[rows] for name, values in (inputs | {"mask": mask}).items()}
            computed = dict(zip(missing, self._compute(own), strict=True))
            if self._is_caching:
                self._write(computed)
            features |= computed
        values = torch.frombuffer(
            bytearray().join(map(features.__getitem__, keys)), dtype=torch.half
        )
        embeddings = torch.zeros(*mask.shape, self.get_output_dim(), device=mask.device)
        embeddings[mask] = values.view(-1, self.get_output_dim()).to(embeddings)
        return embeddings

    def _compute(self, inputs: dict[str, Tensor]) -> list[bytes]:
        with torch.no_grad(), bfloat16_products(inputs["mask"].device, self._bfloat16):
            states: np.ndarray = self.embedder(**inputs).half().numpy(force=True)
        lengths = inputs["mask"].sum(1).tolist()
        return [row[:length].tobytes() for row, length in zip(states, lengths, strict=True)]

    def _read(self, keys: list[bytes]) -> dict[bytes, bytes]:
        query = f"SELECT * FROM features WHERE key IN ({', '.join('?' * len(keys))})"
        return dict(self._database.execute(query, keys))

    def _write(self, features: dict[bytes, bytes]) -> None:
        with self._database as database:
            database.executemany("INSERT OR IGNORE INTO features VALUES (?, ?)", features.items())

    @cached_property
    def _database(self) -> sqlite3.Connection:
        """SQLite lets several runs share a file, and a killed one leave it whole."""
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        folder = Path(self._directory or caches / "granular_allennlp" / "features")
        folder.mkdir(parents=True, exist_ok=True)
        name = _fingerprint(self.embedder, self._bfloat16)
        database = sqlite3.connect(folder / f"{name}.sqlite", timeout=_LOCK_SECONDS)
        weakref.finalize(self, database.close)
        database.execute("CREATE TABLE IF NOT EXISTS features (key BLOB PRIMARY KEY, states BLOB)")
        return database


def _fingerprint(model: nn.Module, *more: Any) -> str:
    """Of the weights, and of each module's plain settings. A name would not tell versions apart."""
    digest = hashlib.sha256(repr(more).encode())
    for module in model.modules():
        settings = sorted((k, v) for k, v in vars(module).items() if type(v) in (bool, int, str))
        digest.update(repr((type(module).__name__, settings)).encode())
    for values in model.state_dict().values():
        digest.update(values.flatten().view(torch.uint8).numpy(force=True).data)
    return digest.hexdigest()[:32]
