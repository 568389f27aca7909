"""Sentences as corpora give them, and the names of their label layers."""

from dataclasses import dataclass, field
from typing import NamedTuple

UPOS = "upos"
XPOS = "xpos"
CHUNK = "chunk"
RELATION = "relation"
#: The two kinds of tree, which are named where layers are.
DEPENDENCIES = "dependencies"
CONSTITUENTS = "constituents"
TREE_KINDS = (DEPENDENCIES, CONSTITUENTS)
#: CoNLL-2000's tagger-made PoS column, whose conventions differ from the treebanks'.
CONLL_POS = "conll_pos"
#: The punctuation that follows a word, as IWSLT labels it.
BOUNDARY = "boundary"
#: The same labels, from a model that restores punctuation. This layer is written beside each token.
PUNCTUATION = "punctuation"

#: In any column, that there is nothing.
NO_VALUE = "_"

NO_MARK, COMMA, PERIOD, QUESTION = MARKS = ("O", "COMMA", "PERIOD", "QUESTION")
SENTENCE_ENDS = frozenset({PERIOD, QUESTION})


#: A start, and the position after the end.
type Extent = tuple[int, int]


class Span(NamedTuple):
    """The words from `start` up to `end`: a chunk or a phrase."""

    start: int
    end: int
    label: str


class MultiwordToken(NamedTuple):
    """Words `start` up to `end` are written as the one token `form`."""

    start: int
    end: int
    form: str


@dataclass(slots=True)
class LabelledSentence:
    """Words, with one label a word in each layer. Chunk labels are IOB2."""

    words: list[str]
    layers: dict[str, list[str]] = field(default_factory=dict)
    #: `file:line`, for messages.
    place: str = ""
    starts_document: bool = False
    multiword_tokens: list[MultiwordToken] = field(default_factory=list)
    #: As `syntax.dependencies` describes; their relations are a layer.
    heads: list[int] | None = None
    #: As `syntax.constituents` describes.
    tree: list[Span] | None = None
    starts_paragraph: bool = False

    def layer(self, name: str) -> list[str]:
        return self.layers.get(name) or [NO_VALUE] * len(self.words)

    @property
    def tree_kinds(self) -> set[str]:
        trees = {DEPENDENCIES: self.heads, CONSTITUENTS: self.tree}
        return {kind for kind, tree in trees.items() if tree is not None}

    @property
    def tags(self) -> list[str]:
        """UPOS if any word has it, or else XPOS."""
        return self.layer(UPOS if set(self.layer(UPOS)) != {NO_VALUE} else XPOS)


def split_at_marks(words: list[str], marks: list[str], places: list[str]) -> list[LabelledSentence]:
    """Cut a document's running words after each mark that ends a sentence."""
    ends = [end for end, mark in enumerate(marks, 1) if mark in SENTENCE_ENDS or end == len(marks)]
    return [
        LabelledSentence(words[start:end], {BOUNDARY: marks[start:end]}, places[start], start == 0)
        for start, end in zip([0, *ends], ends, strict=False)
    ]
