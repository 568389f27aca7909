"""Chunks as spans, and as IOB2 or BIOES labels."""

from collections.abc import Iterable, Sequence

from granular_allennlp.syntax.labelled import Span

OUTSIDE = "O"


def is_chunk_label(label: str) -> bool:
    return label == OUTSIDE or (label[:2] in ("B-", "I-", "E-", "S-") and len(label) > 2)


def is_chunk_scheme(labels: Sequence[str]) -> bool:
    """Whether a layer with this label set marks spans."""
    return all(map(is_chunk_label, labels)) and any(label != OUTSIDE for label in labels)


def spans_from_labels(labels: Iterable[str]) -> list[Span]:
    """Read IOB1, IOB2 or BIOES as conlleval does: a label that continues nothing opens a chunk."""
    spans: list[Span] = []
    is_open = False
    for index, label in enumerate(labels):
        role, kind = label[0], label[2:]
        if is_open and role in "IE" and kind == spans[-1].label:
            spans[-1] = Span(spans[-1].start, index + 1, kind)
        elif role != OUTSIDE:
            spans.append(Span(index, index + 1, kind))
        is_open = role in "BI"
    return spans


def iob2_from_spans(spans: Iterable[Span], length: int) -> list[str]:
    labels = [OUTSIDE] * length
    for start, end, kind in spans:
        labels[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return labels


def bioes_from_spans(spans: Sequence[Span], length: int) -> list[str]:
    labels = iob2_from_spans(spans, length)
    for start, end, kind in spans:
        labels[end - 1] = f"S-{kind}" if end - start == 1 else f"E-{kind}"
    return labels


def iob2_from_bioes(label: str) -> str:
    """The IOB2 form of one label of a legal BIOES sequence."""
    return {"S": "B", "E": "I"}.get(label[0], label[0]) + label[1:]


def may_follow(previous: str, label: str) -> bool:
    """Whether BIOES allows this move. Both edges of a sequence behave as `O`."""
    if previous[0] in "BI":
        return label[0] in "IE" and label[2:] == previous[2:]
    return label[0] not in "IE"
