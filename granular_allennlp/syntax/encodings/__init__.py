"""Trees as sequence labels, and back."""

from granular_allennlp.syntax.constituents import Tree
from granular_allennlp.syntax.dependencies import Dependencies
from granular_allennlp.syntax.encodings.base import Encoding
from granular_allennlp.syntax.encodings.hexa import Hexa
from granular_allennlp.syntax.encodings.levels import DynamicLevels, RelativeLevels
from granular_allennlp.syntax.encodings.relative_pos import RelativePos
from granular_allennlp.syntax.encodings.tetra import Tetra

CONSTITUENCY_ENCODINGS: dict[str, Encoding[Tree]] = {
    "relative-levels": RelativeLevels(),
    "rooted-levels": RelativeLevels(absolute_root=True),
    "dynamic-levels": DynamicLevels(),
    "tetra": Tetra(),
}
DEPENDENCY_ENCODINGS: dict[str, Encoding[Dependencies]] = {
    "relative-pos": RelativePos(),
    "hexa": Hexa(),
}
