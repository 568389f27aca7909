"""A treebank as columns for any tagger: the word, its tags, then the labels of an encoding."""

import re
from collections.abc import Iterator, Mapping

from granular_allennlp.formats.files import Source
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import LabelledSentence


def read(source: Source, patterns: Mapping[str, str]) -> Iterator[LabelledSentence]:
    """`patterns` gives the columns after the word, and the regular expression of each."""
    for block in source.blocks():
        rows = []
        for place, line in block:
            # From the right, since between tabs a word may hold spaces.
            word, *labels = line.strip().rsplit(maxsplit=len(patterns))
            if len(labels) < len(patterns) or ("\t" if "\t" in line else " ") in word:
                raise InputError(
                    f"{place}: expected {len(patterns) + 1} columns "
                    f"(form, {', '.join(patterns)}), found {len(line.split())}"
                )
            for label, (name, pattern) in zip(labels, patterns.items(), strict=True):
                if not re.fullmatch(pattern, label):
                    raise InputError(f"{place}: {label!r} is not a label of the column {name!r}")
            rows.append([word, *labels])
        words, *columns = map(list, zip(*rows, strict=True))
        yield LabelledSentence(words, dict(zip(patterns, columns, strict=True)), block[0][0])


def format_sentence(words: list[str], layers: Mapping[str, list[str]]) -> str:
    return (
        "".join("\t".join(row) + "\n" for row in zip(words, *layers.values(), strict=True)) + "\n"
    )
