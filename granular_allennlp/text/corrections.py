"""Sentence ends that a few English words settle, and that treebanks show too seldom to learn.

Each rule reads two words before an end, which the caller checks are of one paragraph.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from string import ascii_uppercase

from granular_allennlp.text import english
from granular_allennlp.text.punctuation import hides_stop

_CLOSING_QUOTES = frozenset(['"', "'", "”", "’", "''"])
_LETTERS = frozenset(f"{letter}." for letter in ascii_uppercase)
_FINAL = (
    case(word) for word in english.FINAL_ABBREVIATIONS for case in (str, str.title, str.upper)
)
_MAY_HIDE_STOP = frozenset([*_LETTERS, *_FINAL, *english.STREETS])
_MAX_NAME_WORDS = 3


def goes_on(words: Sequence[str], end: int, limit: int) -> bool:
    """Whether a sentence goes on past a predicted `end`. `limit` is the paragraph's end."""
    if not 2 <= end < limit:
        return False
    before, last, following = words[end - 2], words[end - 1], words[end]
    if last in _CLOSING_QUOTES and before[-1] in "?!":
        return following[0].islower() or _is_speech_tag(words[end : min(end + 4, limit)])
    return following[0].islower() and before + last in english.INSIDE_SENTENCES


def _is_speech_tag(words: Sequence[str]) -> bool:
    """As in "Tom shouted" and "I asked"."""
    verb = next((n for n, word in enumerate(words) if not word[0].isupper()), 0)
    is_name = 0 < verb <= _MAX_NAME_WORDS and words[0] not in english.SURE_OPENERS
    return is_name and words[verb] in english.SPEECH_VERBS


def hidden_ends(words: Sequence[str]) -> Iterator[int]:
    """Where the stop of an abbreviation or a letter also ends a sentence."""
    for end in compress(count(1), map(_MAY_HIDE_STOP.__contains__, words)):
        if 2 <= end < len(words):
            before, word, following = words[end - 2 : end + 1]
            if word in _LETTERS:
                is_end = before.lower() in english.LETTERED and following.istitle()
            elif word in english.STREETS:
                is_end = before.istitle() and following in english.SURE_OPENERS
            else:
                is_end = hides_stop(word, following)
            if is_end:
                yield end
