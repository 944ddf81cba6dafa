"""Find what stands between quotation marks: straight or curly, double or single.

Only the outermost level counts: a quote within a quote is part of its speaker's words.
"""

import re
from collections.abc import Iterator

from fictional_voices.fiction.book import Span, paragraphs

_ELISION = r"(?i:tis|twas|twere|twill|twould|em|im|ere|er|e|ee|un|ow|ave|ad|cause|bout|n|\d\d)\b"
_OPEN_SINGLE = re.compile(rf"(?<![\w,.!?;])(?:‘|'(?!{_ELISION})(?=[\w\"“(\[.]|-+\w))")
_CLOSE_SINGLE = re.compile(r"(?<=\S)['’](?![^\W_])")
_IN_SINGLE = re.compile(r"[‘']\w[^’']*$|[‘']\s?$")
_SAID = re.compile(r"[,.!?;:—-]['’](?!\w)")
_ELIDED = re.compile(rf"(?:(?<!\S)(?=.[A-Z])|(?<=[,.:;]\s))['’](?={_ELISION})")
_CHANGE = 2.5
_DOUBLE = re.compile('["“”]')


def quoted_spans(text: str) -> list[Span]:
    """Spans less their marks and edge spaces. A span never crosses a paragraph's end."""
    spans: list[Span] = []
    blocks, unclosed = paragraphs(text), False
    for block, single in zip(blocks, _in_single_marks(text, blocks), strict=True):
        find = _single if single else _double
        found = (trimmed(text, span) for span in find(text, *block, unclosed))
        spans += [(start, end) for start, end in found if start < end]
        unclosed = bool(spans) and spans[-1][1] == block[0] + len(text[slice(*block)].rstrip())
    return spans


def trimmed(text: str, span: Span, edges: str | None = None) -> Span:
    """Less the white space, or else these characters, at both ends."""
    start, inner = span[0], text[span[0] : span[1]]
    return start + len(inner) - len(inner.lstrip(edges)), start + len(inner.rstrip(edges))


def _in_single_marks(text: str, blocks: list[Span]) -> list[bool]:
    """By what opens the paragraphs, since the other kind is used inside quotes.

    A book may change its marks, so this is the likeliest sequence of styles (Viterbi): each
    paragraph that opens against its style costs one, and a change of style costs several.
    """
    votes = [_opening_style(text[start:end]) for start, end in blocks]
    singles, doubles = votes.count(True), votes.count(False)
    usual = singles > doubles or (singles == doubles and not _DOUBLE.search(text))
    costs, changed = {usual: 0.0, not usual: 0.1}, []
    for vote in votes:
        moves = {style: costs[not style] + _CHANGE for style in costs}
        changed.append({style: moves[style] < costs[style] for style in costs})
        costs = {s: min(costs[s], moves[s]) + (vote is (not s)) for s in costs}
    styles, style = [], min(costs, key=costs.__getitem__)
    for step in reversed(changed):
        styles.append(style)
        style ^= step[style]
    styles.reverse()
    # A paragraph that has marks of one kind only needs no such help.
    return [
        style if vote is None or _has_both(text[start:end]) else vote
        for style, vote, (start, end) in zip(styles, votes, blocks, strict=True)
    ]


def _opening_style(paragraph: str) -> bool | None:
    """True for single marks. An apostrophe that opens ('Tis) counts only if something closes."""
    if paragraph[0] in '"“':
        return False
    return (
        True
        if paragraph[0] in "'‘" and (_OPEN_SINGLE.match(paragraph) or _SAID.search(paragraph))
        else None
    )


def _has_both(paragraph: str) -> bool:
    return paragraph[0] in "'‘" and (bool(_DOUBLE.search(paragraph)) or not _SAID.search(paragraph))


def _double(text: str, start: int, end: int, unclosed: bool) -> Iterator[Span]:
    opened: int | None = None
    nested = 0
    for n, match in enumerate(_DOUBLE.finditer(text, start, end)):
        at = match.start()
        opens = _opens(text, at, start, end, opened is None)
        if opens:
            if opened is None:
                opened = at + 1
            elif _IN_SINGLE.search(text[max(opened, at - 300) : at]) or match[0] == "“":
                nested += 1  # a third level, or a closing mark that the printer lost
            else:
                yield opened, at
                opened = None
        elif nested and _DOUBLE.search(text, at + 1, end):
            nested -= 1
        elif opened is not None:
            yield opened, at
            opened, nested = None, 0
        elif n == 0 and (unclosed or text[at - 1] in ",.!?"):
            yield start, at  # a chapter's first mark is often left out for a drop capital
    if opened is not None:
        yield opened, end


def _opens(text: str, at: int, start: int, end: int, outside: bool) -> bool:
    if text[at] != '"':
        return text[at] == "“"
    before = text[at - 1] if at > start else " "
    after = text[at + 1] if at + 1 < end else " "
    if before.isspace() and not after.isspace():
        return outside or after.isalnum()
    if after.isspace() and (before.isalnum() or before in ",.!?;"):
        return False
    return outside


def _single(text: str, start: int, end: int, unclosed: bool) -> Iterator[Span]:
    at = start
    while opening := _opening_single(text, at, end):
        closing = _closing_single(text, opening.end(), end)
        yield opening.end(), closing
        at = closing + 1


def _opening_single(text: str, start: int, end: int) -> re.Match[str] | None:
    """The mark of 'Tis also opens a quote, if one closes before any other opens."""
    plain = _OPEN_SINGLE.search(text, start, end)
    until = plain.start() if plain else end
    elided = _ELIDED.search(text, start, until)
    return elided if elided and _SAID.search(text, elided.end(), until) else plain


def _closing_single(text: str, start: int, end: int) -> int:
    """After punctuation a mark closes; after a letter it may be an apostrophe (goin', boys')."""
    doubtful = None
    for match in _CLOSE_SINGLE.finditer(text, start, end):
        at = match.start()
        if doubtful is not None and _OPEN_SINGLE.search(text, doubtful + 1, at):
            return doubtful
        if text.count("“", start, at) > text.count("”", start, at):
            continue
        if not text[at - 1].isalnum():
            return at
        doubtful = at
    opens_paragraph = text[max(start - 2, 0) : start - 1] in ("", "\n")
    return end if doubtful is None or (opens_paragraph and end - doubtful > 80) else doubtful
