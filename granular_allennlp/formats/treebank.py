"""A treebank with both kinds of tree: CoNLL-U files, and bracket files of the same names."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import PurePath

from granular_allennlp.formats import brackets, conllu
from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import LabelledSentence
from granular_allennlp.text.features import plain_form

SUFFIXES = conllu.SUFFIXES + brackets.SUFFIXES


def read_all(sources: list[Source]) -> Iterator[LabelledSentence]:
    """Words and tags are those of the CoNLL-U. With no bracket files at all, that is read alone."""
    with_heads = {_stem(source): source for source in sources if source.suffix in conllu.SUFFIXES}
    with_trees = {_stem(source): source for source in sources if source.suffix in brackets.SUFFIXES}
    if not with_trees:
        yield from (sentence for source in sources for sentence in conllu.read(source))
        return
    for stem in sorted(with_heads.keys() ^ with_trees.keys()):
        lacking = "bracket" if stem in with_heads else "CoNLL-U"
        raise InputError(f"{(with_heads | with_trees)[stem].name}: no {lacking} file has this name")
    for stem, source in with_heads.items():
        for sentence, other in zip_longest(conllu.read(source), brackets.read(with_trees[stem])):
            if sentence is None or other is None:
                place = (sentence or other).place
                raise InputError(f"{place}: the file's other layer ends before this sentence")
            _check_words(sentence, other)
            sentence.tree = other.tree
            yield sentence


def _stem(source: Source) -> PurePath:
    return PurePath(source.name.removesuffix(".gz")).with_suffix("")


def _check_words(sentence: LabelledSentence, other: LabelledSentence) -> None:
    for number, pair in enumerate(zip_longest(sentence.words, other.words, fillvalue=""), 1):
        if pair[0] != pair[1] and len({"".join(plain_form(word).split()) for word in pair}) > 1:
            raise InputError(
                f"{sentence.place}: word {number} is {pair[0]!r}, "
                f"but {pair[1]!r} in the tree at {other.place}"
            )
