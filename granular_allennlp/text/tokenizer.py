"""Splits text into words as UD English does, in linear time, changing and dropping nothing.

Each stretch between spaces is split by itself, so the result is cached. The two decisions that
need the next word are made first, by putting a space before a full stop.
"""

import re
from collections.abc import Iterable
from itertools import chain

import regex

from granular_allennlp.syntax.memo import Memo
from granular_allennlp.text import english

#: A line break and then another, with only spaces between; or a paragraph separator.
#: `re` searches several times as fast for a pattern that starts with a set.
BLANK_LINE = r"[\r\n\u2029](?:(?<=\u2029)|(?:(?<=\r)\n)?+[^\S\r\n]*+[\r\n])"
#: A longer stretch without spaces is not text, and is cut into tokens of this many characters.
MAX_TOKEN = 10_000


def _either(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(words), key=lambda word: (-len(word), word))))


def _and_capitalised(words: list[str]) -> list[str]:
    return [*words, *(word.capitalize() for word in words if len(word) > 1)]


_ALNUM = r"[\p{L}\p{N}\p{M}\p{Cf}]"
_END = rf"(?!{_ALNUM})"
_APOSTROPHE = "['’]"
_CLITIC = rf"(?i:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|m|d|re|ve|ll))"
_URL_PART = r"""(?:[^<>"“”()\[\]]|\([^()]{0,100}\))"""

# The first alternative that matches wins. Any that can fail after reading far is bounded, which
# keeps the time linear.
_ALTERNATIVES = [
    rf"(?i:https?://|ftp://|mailto:|www\.){_URL_PART}{{1,10000}}(?<![.,;:!?'’])",
    r"\w[\w.+-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}",
    rf"\w{{1,63}}+(?:\.\w{{1,63}}){{0,4}}\.(?i:{_either(english.DOTTED_ENDINGS)}){_END}",
    rf"(?<!{_ALNUM})[@#]\p{{L}}\w*",
    r"-[LR][RSC]B-",
    # Abbreviations and initials.
    rf"(?:\p{{L}}\p{{M}}*\.){{2,}}(?:\p{{L}}{_END})?",
    rf"\p{{L}}\.\p{{L}}{_END}",
    rf"(?:{_either(_and_capitalised(english.ABBREVIATIONS))})\.(?!\.\.)",
    rf"(?i:{_either(english.NUMBERING)})\.(?=\d|$)",
    r"(?<![\p{L}\p{N}°'’/&-])\p{Lu}\p{M}*\.(?=$|\p{Lu})",
    # Versions, telephone numbers, dates, and other numbers.
    r"[vV]\d++(?:\.\d++)++",
    r"(?:\d{3}-){1,2}\d{4}(?!\d)|\d{4}-\d\d-\d\d(?!\d)|\d\d?/\d\d?(?:/\d{2,4})?(?!\d)",
    rf"\d++(?:[.,:]\d++)*+(?=(?i:{_either(english.UNITS)}){_END})",
    rf"\d++(?:[.,:]\d++)++(?:(?:s|th){_END})?|(?<![\p{{L}}\p{{N}}.)\]])\.\d++",
    rf"(?<!{_ALNUM}){_APOSTROPHE}(?:\d\ds?|em|til|cause|cuz){_END}(?!{_APOSTROPHE})",
    # Words. A clitic that is attached is cut off afterwards.
    rf"{_CLITIC}{_END}(?!{_APOSTROPHE})",
    rf"(?i:{_either(english.WHOLE_WORDS)}){_END}",
    rf"\p{{Lu}}{{1,3}}&\p{{Lu}}{{1,3}}{_END}",
    rf"(?i:(?:{_either(english.PREFIXES)})[-‐‑]){{0,2}}{_ALNUM}++"
    rf"(?:(?:{_APOSTROPHE}(?=\p{{L}})|_++){_ALNUM}++)*+(?:-$)?",
    # Emoticons and runs of punctuation.
    rf"^[:;]-?[()DP]{_END}",
    r"\.{2,}|[!?]+|-+|\*+|=+|_+|\++|~+|<+|>+|``|''",
    r"\X\p{Cf}*",
]
_TOKEN = regex.compile("|".join(f"(?:{alternative})" for alternative in _ALTERNATIVES))
_ATTACHED_CLITICS = regex.compile(rf"(?r)(?<={_ALNUM})({_CLITIC}){{1,3}}$")
_SHORTENED = {word.lower() for word in [*english.ABBREVIATIONS, *english.NUMBERING]}
_FUSED = {word.replace("|", ""): word.split("|") for word in english.FUSED}

_SENTENCE_STOP = re.compile(
    r"\.(?:"
    # "plan B. It", or at the end of a paragraph.
    rf"(?<=\b[A-Z]\.)(?<!\.[A-Z]\.)(?=[^\S\r\n\u2029]*+(?:{BLANK_LINE})"
    rf"|\s++(?:{_either(english.SENTENCE_OPENERS)})\b(?!\.)|\s*+\Z)"
    # "So do I. Dogs", but not "I. M. Pei".
    r"|(?P<pronoun>)(?<=\sI\.)(?=\s)(?!\s++[A-Z]\.)"
    # "No. Ivo", but not "No. 5".
    r"|(?i:"
    + "|".join(rf"(?<=\b{word}\.)" for word in english.NUMBERING)
    + r")(?<!\bP\.)(?<!\.p\.)(?=\s|\Z)(?![^\S\r\n\u2029]*+(?>\r\n|[\r\n])?[^\S\r\n\u2029]*+\d)"
    r")"
)


def _parted(stop: re.Match[str]) -> str:
    """An "I." that starts a paragraph numbers it, and keeps its stop."""
    if stop["pronoun"] is None:
        return " ."
    before = stop.string[max(stop.start() - 200, 0) : stop.start() - 1]
    return "." if re.search(BLANK_LINE, before[len(before.rstrip()) :]) else " ."


def _tokens(stretch: str) -> list[str]:
    # Many stretches are a word and one mark: spare them the long pattern.
    word, mark = stretch[:-1], stretch[-1]
    is_stop = mark == "." and len(word) > 1 and word.lower() not in _SHORTENED
    if word.isalpha() and (is_stop or mark in ',;:!?)"”'):
        return [word, mark]
    return _TOKEN.findall(stretch)


def _split_word(word: str) -> list[str]:
    if parts := _FUSED.get(word.lower()):
        pieces = []
        for part in parts:
            pieces.append(word[: len(part)])
            word = word[len(part) :]
        return pieces
    if not word.isalnum() and (clitics := _ATTACHED_CLITICS.match(word)):
        return [word[: clitics.start()], *reversed(clitics.captures(1))]
    return [word]


def _split_stretch(stretch: str) -> tuple[str, ...]:
    """The words of a stretch without spaces."""
    if len(stretch) > MAX_TOKEN:
        return tuple(stretch[at : at + MAX_TOKEN] for at in range(0, len(stretch), MAX_TOKEN))
    if stretch.isalpha() and stretch.lower() not in _FUSED:
        return (stretch,)
    return tuple(chain.from_iterable(map(_split_word, _tokens(stretch))))


_splits = Memo(_split_stretch, size=40_000)


def tokenize(text: str) -> list[str]:
    """The words of `text`. Joined, they are `text` without its white space."""
    stretches = _SENTENCE_STOP.sub(_parted, text).split()
    return list(chain.from_iterable(_splits.map(stretches)))


def tokenize_word(word: str) -> tuple[str, ...]:
    """Our words for one word of a corpus with other conventions."""
    return _splits[word]


def is_clitic(previous: str, word: str) -> bool:
    """Whether `word`, written right after `previous`, makes one multiword token with it."""
    if word[0] in "'’":
        return word[1:].lower() in ("s", "m", "d", "re", "ve", "ll") and previous[-1].isalnum()
    return word[0].isalpha() and previous[-1].isalpha()
