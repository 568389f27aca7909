"""From a corpus's sentences to the rows that a model trains on."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from granular_allennlp.plugin.data.fields import Row
from granular_allennlp.syntax.chunks import bioes_from_spans, spans_from_labels
from granular_allennlp.syntax.labelled import BOUNDARY, CHUNK, NO_VALUE, RELATION, LabelledSentence
from granular_allennlp.text.views import retokenized, spoken, written
from granular_allennlp.text.windows import Windows

VIEWS = ("sentences", "retokenized", "written", "spoken", "spoken_sentences")


def make_rows(
    sentences: Iterable[LabelledSentence], views: list[str], windows: Windows
) -> Iterator[Row]:
    """Each document's rows in each view:

    - `sentences`: each sentence alone, never with boundary labels;
    - `retokenized`: again, those sentences in which our tokenizer would split a word;
    - `written`: windows over each paragraph's words, with boundary labels and no trees;
    - `spoken`: the same over the whole document, in lower case and without punctuation;
    - `spoken_sentences`: each sentence alone, in that form.
    """
    if views == ["sentences"]:  # A file with no document breaks need not fit in memory then.
        yield from map(_sentence_row, sentences)
        return
    for document in _runs(sentences, lambda sentence: sentence.starts_document):
        for view in views:
            if view == "sentences":
                yield from map(_sentence_row, document)
            elif view == "retokenized":
                yield from (
                    _sentence_row(new) for old in document if (new := retokenized(old)) != old
                )
            elif view == "written":
                for paragraph in _runs(document, lambda sentence: sentence.starts_paragraph):
                    yield from _window_rows(list(map(written, paragraph)), windows)
            elif view == "spoken":
                yield from _window_rows(list(map(spoken, document)), windows)
            else:
                yield from (_sentence_row(new) for new in map(spoken, document) if new.words)


def _runs(
    sentences: Iterable[LabelledSentence], starts_run: Callable[[LabelledSentence], bool]
) -> Iterator[list[LabelledSentence]]:
    run: list[LabelledSentence] = []
    for sentence in sentences:
        if run and starts_run(sentence):
            yield run
            run = []
        run.append(sentence)
    if run:
        yield run


def _training_layers(sentence: LabelledSentence) -> dict[str, list[str]]:
    """Chunks become BIOES. A layer in which some word has no label is left out."""
    layers = {
        name: labels
        for name, labels in sentence.layers.items()
        if name != RELATION and NO_VALUE not in labels
    }
    if CHUNK in layers:
        layers[CHUNK] = bioes_from_spans(spans_from_labels(layers[CHUNK]), len(sentence.words))
    return layers


def _sentence_row(sentence: LabelledSentence) -> Row:
    layers = _training_layers(sentence)
    layers.pop(BOUNDARY, None)
    parsed = sentence if sentence.tree_kinds else None
    return Row(sentence.words, layers, slice(None), parsed=parsed)


def _window_rows(document: list[LabelledSentence], windows: Windows) -> Iterator[Row]:
    words = list(chain.from_iterable(sentence.words for sentence in document))
    parts = list(map(_training_layers, document))
    layers = {
        name: list(chain.from_iterable(part[name] for part in parts))
        for name in parts[0]
        if all(name in part for part in parts)
    }
    placement = (column.tolist() for column in windows.over([len(words)]))
    for start, end, core_start, core_end in zip(*placement, strict=True):
        labels = {name: all_[start:end] for name, all_ in layers.items()}
        yield Row(words[start:end], labels, slice(core_start - start, core_end - start))
