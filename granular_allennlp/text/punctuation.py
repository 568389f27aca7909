"""Sentence boundaries as labels: derived from punctuation, or taken from a treebank."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from granular_allennlp.syntax.labelled import COMMA, MARKS, NO_MARK, PERIOD, QUESTION
from granular_allennlp.text import english
from granular_allennlp.text.features import plain_form

# A lone hyphen, % and the like are not here: a speech recogniser writes them.
_UNSPOKEN = regex.compile(r"(?!-$)(?:(?![%&#@/])[\p{P}`<>=~|♪♫])+")
_CLOSING_QUOTES = frozenset({"”", "’", "»", "''"})
_QUOTES = _CLOSING_QUOTES | {'"', "'", "“", "‘", "«", "``"}
_CLOSER = regex.compile(r"""[\p{Pe}\p{Pf}"']+""")


@lru_cache(maxsize=1 << 16)
def mark_of(word: str) -> str | None:
    """The IWSLT label that a punctuation token stands for; `None` for a spoken word."""
    word = plain_form(word)
    if not _UNSPOKEN.fullmatch(word):
        return None
    if "?" in word:
        return QUESTION
    if set(word) & set(".!;"):
        return PERIOD
    return COMMA if set(word) & set(",:-–") else NO_MARK


def spoken_words(words: Sequence[str]) -> tuple[list[int], list[str]]:
    """The positions of the words that are not punctuation, and the strongest mark after each."""
    kept: list[int] = []
    marks: list[str] = []
    for index, mark in enumerate(map(mark_of, words)):
        if mark is None:
            kept.append(index)
            marks.append(NO_MARK)
        elif marks:
            marks[-1] = max(marks[-1], mark, key=MARKS.index)
    return kept, marks


def final_mark(words: Sequence[str]) -> str:
    """The label for the last word of what is known to be a sentence."""
    for word in reversed(words):
        if (mark := mark_of(word)) in (None, QUESTION):
            return mark or PERIOD
    return PERIOD


def ends_at_punctuation(words: Sequence[str], touches: Sequence[bool]) -> list[int]:
    """Exclusive sentence ends for a model that has not learned them.

    A sentence ends at a full stop, `!` or `?` and the closing quotes and brackets written against
    it, if a space and a new start follow. `touches[i]` says that no space comes before word `i`.
    """
    ends = []
    for end, word in enumerate(words, 1):
        if word[-1] not in ".!?":
            continue
        stop = end
        while end < len(words) and touches[end] and _CLOSER.fullmatch(words[end]):
            end += 1
        following = words[end] if end < len(words) else ""
        if following and (touches[end] or following[0] in ",;:.!?"):
            continue
        # Lower-case text still has sentences, but '"Stop!" he said' and 'Yahoo! is' go on.
        may_go_on = following[:1].islower() and (
            end > stop or (word == "!" and words[stop - 2].istitle())
        )
        if hides_stop(word, following) or ((word == "." or word[0] in "!?") and not may_go_on):
            ends.append(end)
    return ends


def marked_word(words: Sequence[str]) -> int:
    """Which word of a written sentence has its boundary label: the last that is not a quote.

    Words do not show whether a quote opens or closes, so `settled_end` decides that by its spaces.
    """
    return next((n for n in reversed(range(len(words))) if words[n] not in _QUOTES), len(words) - 1)


def settled_end(words: Sequence[str], touches: Sequence[bool], end: int, limit: int) -> int | None:
    """A predicted end, moved past the punctuation that belongs to it; `None` inside a word.

    `touches[i]` says that no space comes before word `i`, and `limit` is the paragraph's end.
    """
    while end < limit and (touches[end] or words[end] in _QUOTES):
        word, is_last = words[end], end + 1 == limit
        leads = not is_last and touches[end + 1] and words[end + 1][0].isalnum()
        if word in _QUOTES:
            signs = (word in _CLOSING_QUOTES, touches[end])
            closes = is_last or (all(signs) if leads else any(signs))
        else:
            closes = bool(_CLOSER.fullmatch(word)) or word[0] in ".!?"
        if not closes:
            break
        end += 1
    # "It ended.Then" is a slip; "well-known" and "U.S.," are not.
    is_tight = end < limit and touches[end]
    if is_tight and (words[end][0] in ",;:" or words[end - 1][-1] not in '.!?"”)'):
        return None
    return end


def hides_stop(word: str, following: str) -> bool:
    """Whether an abbreviation's stop also ends the sentence, as in "the U.S. It"."""
    return following in english.SURE_OPENERS and word.lower() in english.FINAL_ABBREVIATIONS
