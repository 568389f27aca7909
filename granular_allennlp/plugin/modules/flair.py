"""Flair's contextual string embeddings, through the `flair` library (an extra)."""

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.modules import TokenEmbedder
from overrides import override
from torch import Tensor, nn

#: Flair reads at most this many characters of a word.
_MAX_CHARACTERS = 100


@TokenIndexer.register("granular_flair")
class FlairIndexer(TokenIndexer):
    """Carries the words themselves to the embedder, as code points with a zero after each word."""

    @override(check_signature=False)
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """Flair has its own vocabulary."""

    @override(check_signature=False)
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list]:
        words = (
            token.ensure_text()[:_MAX_CHARACTERS].replace("\0", "?") + "\0" for token in tokens
        )
        return {"code_points": list(map(ord, "".join(words))), "mask": [True] * len(tokens)}


@TokenEmbedder.register("granular_flair")
class FlairEmbedder(TokenEmbedder):
    """The states of frozen character language models, named as Flair names them or by path."""

    def __init__(self, models: list[str]) -> None:
        super().__init__()
        try:
            from flair.embeddings import FlairEmbeddings, StackedEmbeddings
        except ImportError as error:
            raise ConfigurationError(
                f"this embedder needs the flair extra (make setup installs it): {error}"
            ) from None
        self._flair = StackedEmbeddings([FlairEmbeddings(model) for model in models]).cpu()
        self._flair.requires_grad_(False)

    @override
    def get_output_dim(self) -> int:
        return self._flair.embedding_length

    def forward(self, code_points: Tensor, mask: Tensor) -> Tensor:
        import flair
        from flair.data import Sentence

        texts = ("".join(map(chr, row)).rstrip("\0") for row in code_points.tolist())
        sentences = [Sentence(text.split("\0")) for text in texts]
        flair.device = code_points.device
        self._flair.eval().embed(sentences)
        rows = [torch.stack([token.embedding for token in sentence]) for sentence in sentences]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True)
