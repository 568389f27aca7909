"""`granular encode`."""

from argparse import Namespace
from collections.abc import Iterator

from granular_allennlp.cli.inputs import input_sources
from granular_allennlp.cli.output import write_text
from granular_allennlp.formats import brackets, conllu, tree_labels
from granular_allennlp.syntax.dependencies import Dependencies
from granular_allennlp.syntax.encodings import CONSTITUENCY_ENCODINGS, DEPENDENCY_ENCODINGS
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import RELATION, UPOS, XPOS, LabelledSentence


def run(arguments: Namespace) -> None:
    # Nothing is written until all is read, so a bad treebank leaves no half of its output.
    write_text(list(_encode(arguments)), arguments.output)


def _encode(arguments: Namespace) -> Iterator[str]:
    name = arguments.encoding
    file_format = brackets if name in CONSTITUENCY_ENCODINGS else conllu
    for source in input_sources(arguments, file_format.SUFFIXES):
        for sentence in file_format.read(source):
            if sentence.tree is not None:
                tags = {XPOS: sentence.layer(XPOS)}
                labels = CONSTITUENCY_ENCODINGS[name].encode(sentence.tree, sentence.tags)
            else:
                tags = {UPOS: sentence.layer(UPOS), XPOS: sentence.layer(XPOS)}
                labels = DEPENDENCY_ENCODINGS[name].encode(_dependencies(sentence), sentence.tags)
            yield tree_labels.format_sentence(sentence.words, tags | labels)


def _dependencies(sentence: LabelledSentence) -> Dependencies:
    if sentence.heads is None:
        raise InputError(f"{sentence.place}: the sentence has no heads to encode")
    if (roots := sentence.heads.count(0)) != 1:
        raise InputError(f"{sentence.place}: the sentence has {roots} roots, and a tree has one")
    return Dependencies(sentence.heads, sentence.layer(RELATION))
