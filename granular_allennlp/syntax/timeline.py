"""When each word of a recording was said, and by whom."""

from typing import NamedTuple


class Timeline(NamedTuple):
    """One entry a stretch of text without spaces. Times are in seconds."""

    #: Where each stretch starts in the document's text.
    places: list[int]
    start_times: list[float]
    end_times: list[float]
    speakers: list[str | None]
