"""SRT and WebVTT, as running text in which a new speaker starts a new paragraph."""

import html
import re
from collections import Counter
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

_VOICE_OR_TIME = re.compile(r"(<v[ .\t][^<>]*>|<(?:\d{1,4}:)?[0-5]\d:[0-5]\d\.\d{3}>)", re.ASCII)
_TIMES = re.compile(r"\s*\d+:[\d:,.]+\s*-->\s*\d+:")
_NOT_SPEECH = re.compile(
    r"\[[^\[\]]{1,100}\]|[♪♫]|(?:^|(?<=  )|(?<=^ ))\([A-Z ]{3,60}\)|\([A-Z ]{3,60}\)(?= *$)", re.M
)
_TURN = re.compile(
    r"^[ \t]*(?P<mark>>>+|[-–](?= |[A-Z]))? ?(?:(?P<name>[\w\[][^:\n!?]{0,59}):(?=\s))?", re.M
)
#: What some tools leave in SRT: styles, line breaks and HTML's escapes.
_STYLE, _BREAK, _ESCAPE = map(re.compile, [r"\{\\[^{}]*\}", r"\\N|<br ?/?>", r"&#?\w+;"])
#: A rolling caption shows at most this many lines of the one before.
_MAX_REPEATED_LINES = 4
_MAX_CUE_LINES = 1_000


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
    if kind == "srt":
        lines = [_BREAK.sub(" ", _STYLE.sub("", line)) for line in lines]
        lines = [_ESCAPE.sub(lambda found: html.unescape(found[0]), line) for line in lines]
    first = next((number for number, line in enumerate(lines) if line.strip()), None)
    if first is None:
        return []
    try:
        parsed = WebVTT.from_buffer(lines[first:], format=kind)
    except WebVTTError as error:
        raise InputError(f"{source.name}:{first + 1}: not valid {kind.upper()}: {error}") from None
    faults = [
        first + issue.line
        for issue in parsed.parse_issues
        if not _TIMES.match(issue.lines[-1])  # A cue with no text loses nothing.
    ]
    # The library takes a numbered cue with garbled times for more text of the one before.
    for number, (line, following) in enumerate(pairwise(lines), 1):
        if line.strip().isdecimal() and "-->" in following and not _TIMES.match(following):
            faults.append(number)
    if faults:
        found = " ".join(lines[min(faults) - 1 :][:2])[:60]
        raise InputError(
            f"{source.name}:{min(faults)}: expected a cue with its times, not {found!r}"
        )
    for caption in parsed.captions:
        if len(caption.lines) > _MAX_CUE_LINES:
            raise InputError(
                f"{source.name}: the cue at {caption.start} has over {_MAX_CUE_LINES:,} lines"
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
    """Where cues often start with the last lines of the one before, blank those out."""
    counts = [_repeated_words(*pair) for pair in pairwise(["", *(cue.text for cue in cues)])]
    # A speaker may say a line again, but rolling captions go on to add to it.
    added = sum(0 < count < len(cue.text.split()) for cue, count in zip(cues, counts, strict=True))
    if added >= max(2, len(cues) / 4):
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
    """Turn `>>`, dashes and names before a colon into turns."""
    names = Counter(found["name"] for cue in cues if (found := _TURN.match(cue.text)))
    are_all_named = len(cues) - names[None] > max(1, len(cues) / 2)
    before = ""
    for cue in cues:
        text = cue.text
        for label in _TURN.finditer(text):
            name, start = label["name"] or "", label.start()
            is_new_sentence = not (text[:start] or before).rstrip()[-1:].isalnum()
            stands_out = is_new_sentence and not text[label.end() :].isupper()
            is_usual = name.isupper() and (label["mark"] or names[name] > 1 or stands_out)
            if not (is_usual or (are_all_named and not start) or name[:1] + name[-1:] == "[]"):
                name = ""
            if name or label["mark"]:
                end = label.end() if name else label.end("mark")
                cue.turns[start] = name.strip("[]") or cue.turns.get(start)
                cue.text = cue.text[:start] + " " * (end - start) + cue.text[end:]
        before = text


def _blank(found: re.Match[str]) -> str:
    """Spaces keep the positions of what follows."""
    return " " * len(found[0])
