"""What a model sees of a word. Trained models depend on every detail here."""

import unicodedata

import regex

#: Bytes in a word's spelling, its two edge marks included.
SPELLING_WIDTH = 16
_PREFIX, _SUFFIX = 6, 8

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BRACKET = regex.compile("|".join(_BRACKETS))
_PENN_QUOTES = {"``": '"', "''": '"', "`": "'"}
_TYPOGRAPHY = str.maketrans(
    {**dict.fromkeys("‘’ʼ", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑", "-")}
    | {"—": "--", "…": "..."}
)
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cs}]")


def unescape_penn(word: str) -> str:
    """Undo the Penn Treebank's escapes for brackets, slashes and stars."""
    if "B-" in word:
        word = _BRACKET.sub(lambda match: _BRACKETS[match[0]], word)
    return word.replace("\\/", "/").replace("\\*", "*")


def plain_form(word: str) -> str:
    """One spelling for the variants that typography, Unicode and the Penn Treebank allow."""
    word = _PENN_QUOTES.get(word) or unescape_penn(word)
    if word.isascii():
        return word
    visible = _INVISIBLE.sub("", word) or "\N{REPLACEMENT CHARACTER}"
    return unicodedata.normalize("NFC", visible).translate(_TYPOGRAPHY)


def word_key(plain: str) -> str:
    """The vocabulary entry for a word in its plain form."""
    return plain.lower()


def spelling(plain: str) -> bytes:
    """A word's UTF-8 between edge marks, padded with zeros. A long word loses its middle."""
    encoded = plain.encode()
    if len(encoded) > _PREFIX + _SUFFIX:
        encoded = encoded[:_PREFIX] + encoded[-_SUFFIX:]
    return (b"\x02" + encoded + b"\x03").ljust(SPELLING_WIDTH, b"\0")
