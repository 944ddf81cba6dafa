"""Saying what is speech, and where one line ends and the next begins."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, NonNegativeInt

from fictional_voices.attribution.text.marks import trimmed
from fictional_voices.corrections.edit import Edit, Said
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Quote, Span, paragraphs
from fictional_voices.review.draft import Draft, Line

_EDGES = "\"'“”‘’ \n\t\r\u00a0"
Selection = tuple[NonNegativeInt, NonNegativeInt]


class MarkSpeech(BaseModel):
    """In each paragraph it is a new line, or more of the one that it touches."""

    do: Literal["speech"] = "speech"
    span: Selection

    def edit(self, draft: Draft) -> Edit:
        start, end = self.span
        blocks = ((start + a, start + b) for a, b in paragraphs(draft.text[start:end]))
        before, after = dict[Span, Said](), list[Said]()
        for span in _with_words(draft.text, blocks):
            touched = draft.over(span)
            if len(touched) > 1 or any(line.said.span in before for line in touched):
                raise VoicesError("that runs over several lines: select less, or join them")
            said = touched[0].said if touched else Said(parts=[])
            before |= {line.said.span: line.said for line in touched}
            met = [span, *(p for p in said.parts if p[0] <= span[1] and span[0] <= p[1])]
            whole = min(a for a, _ in met), max(b for _, b in met)
            parts = sorted([whole, *(part for part in said.parts if part not in met)])
            after.append(said.model_copy(update={"parts": parts}))
        if not after:
            raise VoicesError("select the words that are spoken first")
        return Edit(edition=draft.edition, before=list(before.values()), after=after)


class MarkNarration(BaseModel):
    do: Literal["narration"] = "narration"
    span: Selection

    def edit(self, draft: Draft) -> Edit:
        before, after = [line.said for line in draft.over(self.span)], []
        for said in before:
            if parts := _cut(draft, said, self.span[0])[0] + _cut(draft, said, self.span[1])[1]:
                after.append(said.model_copy(update={"parts": parts}))
        if len(before) == len(draft.lines) and not after:
            raise VoicesError("that would leave the book with no speech")
        return Edit(edition=draft.edition, before=before, after=after)


class Split(BaseModel):
    """What the user has said of the line stays with its first half."""

    do: Literal["split"] = "split"
    at: NonNegativeInt

    def edit(self, draft: Draft) -> Edit:
        for line in draft.over((self.at, self.at)):
            first, second = _cut(draft, line.said, self.at)
            if first and second:
                after = [line.said.model_copy(update={"parts": first}), Said(parts=second)]
                return Edit(edition=draft.edition, before=[line.said], after=after)
        raise VoicesError("click inside the line first, where its second half begins")


class Join(BaseModel):
    """With the line after it. What is between them stays narration."""

    do: Literal["join"] = "join"
    line: Span

    def edit(self, draft: Draft) -> Edit:
        both: list[Line] = [draft.line(self.line), *draft.over((self.line[1], len(draft.text)))[:1]]
        if len(both) < 2:
            raise VoicesError("there is no line after this one")
        if len(speakers := {line.speaker for line in both if line.is_confirmed}) > 1:
            raise VoicesError(f"you have given these lines to {' and '.join(sorted(speakers))}")
        first, second = (line.said for line in both)
        touch = not draft.text[first.span[1] : second.span[0]].strip(" ")
        middle = [first.parts[-1], second.parts[0]]
        middle = [(middle[0][0], middle[1][1])] if touch else middle
        joined = Said(
            parts=[*first.parts[:-1], *middle, *second.parts[1:]],
            speaker=first.speaker or second.speaker,
            cells=second.cells | first.cells,
        )
        return Edit(edition=draft.edition, before=[first, second], after=[joined])


def _cut(draft: Draft, said: Said, at: int) -> tuple[Quote, Quote]:
    """Its parts before this place, and after it."""
    first = [part for part in said.parts if part[1] <= at]
    second = [part for part in said.parts if at <= part[0]]
    for start, end in said.parts:
        if start < at < end:
            first += _with_words(draft.text, [(start, at)])
            second[:0] = _with_words(draft.text, [(at, end)])
    return first, second


def _with_words(text: str, spans: Iterable[Span]) -> list[Span]:
    inner = (trimmed(text, span, _EDGES) for span in spans)
    return [(start, end) for start, end in inner if any(map(str.isalnum, text[start:end]))]
