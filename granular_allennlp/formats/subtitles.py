"""SRT and WebVTT, as running text in which a new speaker starts a new paragraph."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from os import PathLike
from pathlib import Path
from unicodedata import combining

import numpy as np
from webvtt import Caption, Timestamp, WebVTT, WebVTTError

from granular_allennlp.formats.files import Source, find_sources
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.timeline import Timeline
from granular_allennlp.text.documents import from_text

SUFFIXES = (".srt", ".vtt")

_VOICE_OR_TIME = re.compile(r"(<v[ .\t][^<>]*>|<(?:\d+:)?[0-5]\d:[0-5]\d\.\d{3}>)")
_TIMES = re.compile(r"\s*\d+:[\d:,.]+\s*-->\s*\d+:")
_NOT_SPEECH = re.compile(r"\[[^\[\]]{1,100}\]|\([A-Z][A-Z ]{2,60}\)|[♪♫]")
_NAME = r"[^\W\d][\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,3}"
_TURN = re.compile(rf"^[ \t]*(?P<mark>>>+|[-–](?= |[A-Z]))? ?(?:(?P<name>{_NAME}):(?=\s))?", re.M)
#: A rolling caption shows at most this many lines of the one before.
_MAX_REPEATED_LINES = 4


@dataclass
class _Cue:
    """`times` and `turns` are by position in `text`. A turn's speaker may have no name."""

    text: str
    times: list[tuple[int, float]]
    turns: dict[int, str | None]


def read_subtitles(path: str | PathLike[str], encoding: str = "utf-8") -> Document:
    """An `.srt` or `.vtt` file, for an analyser. Its sentences will have times and speakers."""
    source, *others = find_sources(Path(path), SUFFIXES, encoding)
    if others or source.suffix not in SUFFIXES:
        raise InputError(f"{path}: expected one file, named .srt or .vtt")
    return next(read(source, source.suffix[1:]))


def read(source: Source, kind: str) -> Iterator[Document]:
    """`kind` is `srt` or `vtt`."""
    cues = list(map(_cue, _captions(source, kind)))
    _drop_repeats(cues)
    _take_labels(cues)
    pieces, timeline, speaker = list[str](), Timeline([], [], [], []), None
    for cue in cues:
        text, turns = _NOT_SPEECH.sub(_blank, cue.text), sorted(cue.turns, reverse=True)
        if not (words := list(re.finditer(r"\S+", text))):
            continue
        # The cue's time is shared out by letters, between any times that words have of their own.
        letters = np.cumsum([0, *(not (c.isspace() or combining(c)) for c in text)])
        known = {letters[place]: time for place, time in cue.times}
        positions = letters[[word.span() for word in words]]
        spans = np.interp(positions, list(known), list(known.values())).round(3)
        for word, (start, end) in zip(words, spans.tolist(), strict=True):
            gap = " "
            while turns and turns[-1] < word.end():
                name = cue.turns[turns.pop()]
                gap, speaker = gap if name and name == speaker else "\n\n", name
            pieces += [gap if pieces else "", word[0]]
            timeline.start_times.append(start)
            timeline.end_times.append(end)
            timeline.speakers.append(speaker)
    timeline.places.extend(list(accumulate(map(len, pieces)))[::2])
    yield replace(from_text("".join(pieces)), timeline=timeline)


def _captions(source: Source, kind: str) -> list[Caption]:
    lines = [line.rstrip("\r\n") for line in source.lines()]
    first = next((number for number, line in enumerate(lines) if line.strip()), None)
    if first is None:
        return []
    try:
        parsed = WebVTT.from_buffer(lines[first:], format=kind)
    except WebVTTError as error:
        raise InputError(f"{source.name}:{first + 1}: not valid {kind.upper()}: {error}") from None
    faults = [first + issue.line for issue in parsed.parse_issues]
    # The library takes a numbered cue with garbled times for more text of the one before.
    for number, (line, following) in enumerate(pairwise(lines), 1):
        if line.strip().isdecimal() and "-->" in following and not _TIMES.match(following):
            faults.append(number)
    if faults:
        found = " ".join(lines[min(faults) - 1 :][:2])[:60]
        raise InputError(
            f"{source.name}:{min(faults)}: expected a cue with its times, not {found!r}"
        )
    return parsed.captions


def _cue(caption: Caption) -> _Cue:
    cue, texts, size = _Cue("", [(0, caption.start_in_milliseconds / 1000)], {}), [], 0
    for number, part in enumerate(_VOICE_OR_TIME.split(caption.raw_text)):
        if number % 2 == 0:
            # The library would drop a line break at the end.
            texts.append(Caption(text=f"{part}.").text[:-1])
            size += len(texts[-1])
        elif part.startswith("<v"):
            cue.turns[size] = Caption(text=part).voice
        else:
            cue.times.append((size, Timestamp.from_string(part[1:-1]).in_milliseconds() / 1000))
    cue.text = "".join(texts)
    cue.times.append((size, caption.end_in_milliseconds / 1000))
    return cue


def _drop_repeats(cues: list[_Cue]) -> None:
    """Where most cues start with the last lines of the one before, blank those out."""
    counts = [0, *(_repeated_words(old.text, new.text) for old, new in pairwise(cues))]
    if np.count_nonzero(counts) >= max(2, len(cues) / 2):
        for cue, count in zip(cues, counts, strict=True):
            cue.text = re.sub(r"\S+", _blank, cue.text, count=count) if count else cue.text
            first = len(cue.text) - len(cue.text.lstrip())
            cue.turns = {
                place: name for place, name in cue.turns.items() if not count or place >= first - 1
            }


def _repeated_words(old: str, new: str) -> int:
    lines, words = old.strip().splitlines()[-_MAX_REPEATED_LINES:], new.split()
    endings = (" ".join(lines[start:]).split() for start in range(len(lines)))
    return next((len(ending) for ending in endings if words[: len(ending)] == ending), 0)


def _take_labels(cues: list[_Cue]) -> None:
    """Turn `>>`, dashes and `NAME:` into turns. `Name:` is one only if most cues start so."""
    named = sum(bool((found := _TURN.match(cue.text)) and found["name"]) for cue in cues)
    in_any_case = named > max(1, len(cues) / 2)
    for cue in cues:

        def take(label: re.Match[str], cue: _Cue = cue) -> str:
            name = label["name"] if in_any_case or (label["name"] or "").isupper() else None
            if not (name or label["mark"]):
                return label[0]
            cue.turns[label.start()] = name or cue.turns.get(label.start())
            size = len(label[0]) if name else label.end("mark") - label.start()
            return " " * size + label[0][size:]

        cue.text = _TURN.sub(take, cue.text)


def _blank(found: re.Match[str]) -> str:
    """Spaces keep the positions of what follows."""
    return " " * len(found[0])
