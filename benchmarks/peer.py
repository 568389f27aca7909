"""spaCy's `en_core_web_sm`, in its fastest set-up."""

import os

# These must precede NumPy. OPENBLAS_CORETYPE, where set, would hold spaCy to older instructions.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

import json
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

import spacy
from thinc.api import NumpyOps, set_current_ops
from timing import best_seconds

UNUSED = ["ner", "lemmatizer", "attribute_ruler"]


def drain(pipe: Callable, texts: list[str], **options: int) -> None:
    deque(pipe(texts, **options), maxlen=0)


def load_spacy(name: str, *, parses: bool = True, use_blis: bool = False) -> spacy.Language:
    """With its tagger, and its parser or else its `senter`."""
    set_current_ops(NumpyOps(use_blis=use_blis))
    nlp = spacy.load(name, exclude=[*UNUSED, "senter" if parses else "parser"])
    if not parses:
        nlp.enable_pipe("senter")
    return nlp


def fastest_spacy(name: str, sample: list[str], *, parses: bool) -> tuple[spacy.Language, str]:
    """At its best matrix library and batch size, and a description of those."""
    pipelines = {blis: load_spacy(name, parses=parses, use_blis=blis) for blis in (True, False)}
    trials = {
        (blis, size): partial(drain, nlp.pipe, sample, batch_size=size)
        for blis, nlp in pipelines.items()
        for size in (4, 16, 64, 256)
    }
    blis, size = min((found := best_seconds(trials, rounds=2)), key=found.__getitem__)
    nlp = pipelines[blis]
    nlp.batch_size = size
    return nlp, f"spaCy ({', '.join(nlp.pipe_names)}; use_blis={blis}; batches of {size})"


def as_json_lines(nlp: spacy.Language, paragraphs: Iterable[str]) -> str:
    """Its sentences, words and tags, for `granular score`. Its relations are not UD's."""
    sentences = (sentence for document in nlp.pipe(paragraphs) for sentence in document.sents)
    rows = ([{"text": t.text, "xpos": t.tag_} for t in s if not t.is_space] for s in sentences)
    return "".join(json.dumps({"text": "", "tokens": row}) + "\n" for row in rows if row)
