"""`granular decode`."""

from argparse import Namespace
from collections.abc import Iterator

from granular_allennlp.cli.inputs import input_sources
from granular_allennlp.cli.output import write_text
from granular_allennlp.formats import columns, conllu, tree_labels
from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS, DEPENDENCY_ENCODINGS
from granular_allennlp.syntax.forest import format_tree
from granular_allennlp.syntax.labelled import RELATION, UPOS, XPOS

_ANY_TAG = r"\S+"


def run(arguments: Namespace) -> None:
    decode = _constituents if arguments.encoding in CONSTITUENCY_ENCODINGS else _dependencies
    sources = input_sources(arguments, columns.SUFFIXES)
    write_text(list(decode(arguments.encoding, sources)), arguments.output)


def _constituents(name: str, sources: list[Source]) -> Iterator[str]:
    encoding = CONSTITUENCY_ENCODINGS[name]
    for source in sources:
        for sentence in tree_labels.read(source, {XPOS: _ANY_TAG} | encoding.parts):
            tree = encoding.decode(sentence.layers, sentence.tags)
            yield format_tree(tree, sentence.words, sentence.tags) + "\n"


def _dependencies(name: str, sources: list[Source]) -> Iterator[str]:
    encoding = DEPENDENCY_ENCODINGS[name]
    patterns = {UPOS: _ANY_TAG, XPOS: _ANY_TAG} | encoding.parts
    sentences = (sentence for source in sources for sentence in tree_labels.read(source, patterns))
    for number, sentence in enumerate(sentences, 1):
        sentence.heads, sentence.layers[RELATION] = encoding.decode(sentence.layers, sentence.tags)
        yield conllu.format_sentence(sentence, number)
