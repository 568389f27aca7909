"""`granular encode`."""

from argparse import Namespace
from collections.abc import Iterator

from granular_allennlp.cli.inputs import input_sources
from granular_allennlp.cli.output import write_text
from granular_allennlp.formats import brackets, conllu, tree_labels
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS
from granular_allennlp.syntax.encodings.layers import encode_columns
from granular_allennlp.syntax.labelled import UPOS, XPOS


def run(arguments: Namespace) -> None:
    # Nothing is written until all is read, so a bad treebank leaves no half of its output.
    write_text(list(_encode(arguments)), arguments.output)


def _encode(arguments: Namespace) -> Iterator[str]:
    name = arguments.encoding
    file_format = brackets if name in CONSTITUENCY_ENCODINGS else conllu
    for source in input_sources(arguments, file_format.SUFFIXES):
        for sentence in file_format.read(source):
            layers = (XPOS,) if file_format is brackets else (UPOS, XPOS)
            tags = {layer: sentence.layer(layer) for layer in layers}
            yield tree_labels.format_sentence(sentence.words, tags | encode_columns(name, sentence))
