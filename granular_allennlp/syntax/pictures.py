"""A sentence as HTML with inline SVG: its words, tags and chunks under their arcs, and its tree.

Text is set in a monospaced font, so that widths are known without measuring.
"""

from collections.abc import Iterator
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

if TYPE_CHECKING:
    from granular_allennlp.syntax.constituents import Tree
    from granular_allennlp.syntax.document import Sentence, Token

#: In pixels: a character's width, a line's height, and the height of a level of arcs or phrases.
_CHARACTER, _LINE, _LEVEL = 8, 18, 24
_LONGEST_WORD = 40
_ACCENT, _FAINT = "#2f7fd1", "#888"


def picture(sentence: Sentence, tree: Tree | None) -> str:
    tokens = sentence.tokens
    widths = [
        _CHARACTER * (2 + max(map(_columns, (_shown(t), t.upos, t.xpos, t.relation))))
        for t in tokens
    ]
    edges = [0, *accumulate(widths)]
    middles = [edge + width // 2 for edge, width in zip(edges, widths, strict=False)]
    drawings = [_analysis(sentence, edges, middles)]
    if tree:
        drawings.append(_tree(tree, tokens, middles))
    font = "font:13px ui-monospace,Menlo,Consolas,monospace"
    images = "".join(
        f'<svg width="{edges[-1]}" height="{height}" fill="currentColor" text-anchor="middle" '
        f'style="display:block;max-width:none;margin-top:12px;{font}">{"".join(parts)}</svg>'
        for parts, height in drawings
    )
    return (
        f'<figure style="margin:0 0 2em"><figcaption>{escape(sentence.text)}</figcaption>'
        f'<div style="overflow-x:auto">{images}</div></figure>'
    )


def _analysis(sentence: Sentence, edges: list[int], middles: list[int]) -> tuple[list[str], int]:
    tokens = sentence.tokens
    levels = _arc_levels(tokens)
    base = (max(levels, default=-1) + 1) * _LEVEL + _LINE * bool(levels)
    parts = list(_arcs(tokens, levels, middles, base))
    rows = [[_shown(t) for t in tokens], sentence.labels("upos"), sentence.labels("xpos")]
    for number, row in enumerate(filter(None, rows)):
        base += _LINE
        style = f'fill="{_FAINT}"' if number else 'font-weight="bold"'
        parts += (_text(x, base, text, style) for x, text in zip(middles, row, strict=True))
    numbers = {token.start: number for number, token in enumerate(tokens)}
    for chunk in sentence.chunks:
        first = numbers[chunk.start]
        left, right = edges[first] + 3, edges[first + len(chunk.tokens)] - 3
        parts.append(
            f'<rect x="{left}" y="{base + 7}" width="{right - left}" height="{_LINE}" rx="4" '
            f'fill="{_ACCENT}" opacity=".18"/>{_text((left + right) // 2, base + 20, chunk.label)}'
        )
    return parts, base + (_LINE + 10 if sentence.chunks else 6)


def _arc_levels(tokens: list[Token]) -> list[int]:
    """Each word's arc is one level above the shorter ones that share a gap with it."""
    if tokens[0].head is None:
        return []
    extents = [sorted((n, token.head - 1 if token.head else n)) for n, token in enumerate(tokens)]
    over_gap, levels = [0] * len(tokens), [0] * len(tokens)
    for word in sorted(range(len(tokens)), key=lambda n: extents[n][1] - extents[n][0]):
        low, high = extents[word]
        levels[word] = max(over_gap[low:high], default=0)
        over_gap[low:high] = [levels[word] + 1] * (high - low)
    return [n if t.head else max(over_gap) for n, t in zip(levels, tokens, strict=True)]


def _arcs(tokens: list[Token], levels: list[int], middles: list[int], base: int) -> Iterator[str]:
    for token, level, end in zip(tokens, levels, middles, strict=False):
        top, start = base - (level + 1) * _LEVEL, middles[token.head - 1] if token.head else end
        side = (start < end) - (end < start)
        start += side * max(12 - 2 * level, 4)
        bend = 6 * side
        rise = f"M{start} {base}V{top + 6}q0 -6 {bend} -6H{end - bend}q{bend} 0 {bend} 6"
        yield _line(f"{rise if side else f'M{end} {top}'}V{base}m-3 -6l3 6l3 -6", _ACCENT)
        yield _text((start + end) // 2, top - 3, token.relation or "", 'font-size="11"')


def _tree(tree: Tree, tokens: list[Token], middles: list[int]) -> tuple[list[str], int]:
    # From the last phrase to the first, each takes as children what lies within it.
    nodes: list[tuple[int, int, int, str]] = []
    links: list[tuple[int, int, int, int]] = []
    # Each loose node has its first word, its x and its level above the words.
    loose: list[tuple[int, int, int]] = []
    word = len(tokens)
    for start, end, label in reversed(tree):
        loose += ((n, middles[n], 0) for n in reversed(range(start, word)))
        word, children = start, []
        while loose and loose[-1][0] < end:
            children.append(loose.pop())
        x, level = (children[0][1] + children[-1][1]) // 2, 1 + max(c[2] for c in children)
        links += ((x, level, *child[1:]) for child in children)
        nodes.append((start, x, level, label))
        loose.append((start, x, level))
    step = _LEVEL + _LINE // 2
    base = max(node[2] for node in nodes) * step + _LINE
    parts = [
        _text(x, base - level * step, label, f'fill="{_ACCENT}"') for _, x, level, label in nodes
    ]
    parts += (
        _line(f"M{x} {base - level * step + 4}v7H{to}V{base - below * step - 13}", _FAINT)
        for x, level, to, below in links
    )
    parts += (
        _text(x, base, _shown(t), 'font-weight="bold"')
        for x, t in zip(middles, tokens, strict=True)
    )
    return parts, base + 6


def _text(x: int, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>'


def _line(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}"/>'


def _shown(token: Token) -> str:
    text = token.text
    return text if len(text) <= _LONGEST_WORD else text[: _LONGEST_WORD - 1] + "…"


def _columns(text: str | None) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text or "")
