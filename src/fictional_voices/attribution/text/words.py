"""A book as words and marks, with an edition's typography made plain."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fictional_voices.attribution.arrays import Codes, Counts, Flags, Offsets, WordPlaces
from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.fiction.book import Span

PARAGRAPH, OPEN, CLOSE = "\n", "“", "”"
_CLITIC = r"(?i:s|t|d|m|ll|re|ve)(?![^\W_])"
_WORD = re.compile(
    r"\n\s*\n|(?<![^\W_])(?i:mrs?|ms|mx|dr|st|mme|mlle|rev|prof)\.|(?<![^\W_])[A-HJ-Z]\.(?=\s[A-Z])"
    rf"|(?<=[^\W_])['’]{_CLITIC}|(?<=\w )s\b"  # some editions have lost their apostrophes
    rf"|[^\W_]+(?:(?:-|['’](?!{_CLITIC}))[^\W_]+)*|--+|\.{{3,}}|[^\s_]"
)
_PLAIN = str.maketrans({"“": "'", "”": "'", '"': "'", "‘": "'", "’": "'", "—": "--", "…": "..."})


@dataclass(frozen=True)
class Words:
    text: str
    forms: list[str]  # the marks around a quoted span are OPEN and CLOSE; any other is '
    starts: Offsets
    ends: Offsets
    quoted: list[Span]  # of the text: whatever stands between quotation marks

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def lower(self) -> list[str]:
        return list(map(_lower, self.forms))

    @cached_property
    def capital(self) -> Flags:
        return np.array([form[0].isupper() for form in self.forms], bool)

    @cached_property
    def paragraph(self) -> Counts:
        return self.among({PARAGRAPH}).cumsum()

    @cached_property
    def sentence(self) -> Counts:
        return self.among({PARAGRAPH, ".", "!", "?"}).cumsum()

    @cached_property
    def _vocabulary(self) -> tuple[list[str], Codes]:
        index: dict[str, int] = {}
        ids = np.array([index.setdefault(word, len(index)) for word in self.lower], np.intp)
        return list(index), ids

    def among(self, forms: Container[str]) -> Flags:
        distinct, ids = self._vocabulary
        return np.array([word in forms for word in distinct], bool)[ids]

    def places(self, spans: list[Span]) -> WordPlaces:
        """[spans, 2]: the first word of each, and the one after its last."""
        return self.starts.searchsorted(np.reshape(np.array(spans, np.intp), (-1, 2)))

    def written(self, first: int, after: int) -> str:
        written = self.text[self.starts[first] : self.ends[after - 1]]
        return " ".join(written.replace("_", "").split())


def lower_words(text: str) -> tuple[str, ...]:
    return tuple(_lower(_plain(token)) for token in _WORD.findall(text))


def split_words(text: str) -> Words:
    matches, quoted = list(_WORD.finditer(text)), quoted_spans(text)
    tokens = [match[0] for match in matches]
    plain = {token: _plain(token) for token in set(tokens)}
    starts, ends = np.array([match.span() for match in matches], np.intp).reshape(-1, 2).T
    words = Words(text, [plain[token] for token in tokens], starts, ends, quoted)
    for first, after in words.places(quoted).tolist():
        for place, mark in ((first - 1, OPEN), (after, CLOSE)):
            if 0 <= place < len(words) and words.forms[place] == "'":
                words.forms[place] = mark
    return words


def _plain(token: str) -> str:
    if token[0] == "\n":
        return PARAGRAPH
    return {"--": "--", "..": "...", "s": "'s"}.get(token[:2]) or token.translate(_PLAIN)


def _lower(form: str) -> str:
    return form.lower().rstrip(".") or form  # "Mr." is "Mr"
