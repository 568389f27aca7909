"""Running text that arrives in parts, cut inside a paragraph, gets the whole text's sentences."""

from collections.abc import Callable, Iterable, Iterator

from granular_allennlp.syntax.document import Document
from granular_allennlp.text.documents import from_text
from granular_allennlp.text.windows import Windows


def in_whole_sentences(
    documents: Iterable[Document], split: Callable[[Document, int], Document], windows: Windows
) -> Iterator[Document]:
    """Split each open document, and carry its unsettled end over to the next.

    `split(document, done)` finds the sentences after the first `done` words, which are context.
    """
    carried, done = None, 0
    for part in documents:
        if not (carried or part.is_open):
            yield part
            continue
        whole = part
        if carried:
            whole = from_text(carried.text + part.text, carried.words + part.words)
            whole.offset, whole.name = carried.offset, carried.name
        found, size = split(whole, done), len(whole.words)
        if not part.is_open:
            yield found.part(done, size)
            carried, done = None, 0
            continue
        # The last window may yet grow. The carried words start where a window does.
        paragraph = whole.breaks[-2] if len(whole.breaks) > 1 else 0
        cut = max([done, paragraph, *(end for end in found.breaks if end < size - windows.length)])
        yield found.part(done, cut)
        start = (
            paragraph + max(cut - paragraph - windows.margin, 0) // windows.stride * windows.stride
        )
        carried, done = whole.part(start, size), cut - start
