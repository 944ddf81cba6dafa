"""Short texts to learn from, since PDNC is all long, and all in the past tense.

A scene is a run of a novel's quotes, with their real order of speakers, retold in a present-day
style: other names, action beats, and perhaps the present tense or the first person.
"""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import yaml

from fictional_voices.attribution.benchmark.annotated import Annotated
from fictional_voices.fiction.book import Book, Quote, quote_text
from fictional_voices.fiction.character import Character

_QUOTES, _MOST_SPEAKERS = 40, 5
_PRONOUNS = {"F": ("she", "her", "her"), "M": ("he", "him", "his"), "I": ("I", "me", "my")}


@cache
def _words() -> Any:
    return yaml.safe_load(Path(__file__).with_name("scene_words.yaml").read_bytes())


def short_texts(novel: Annotated, chapters: int, scenes: int) -> Iterator[Annotated]:
    random = Random(zlib.crc32(novel.book.title.encode()))
    starts = [*novel.book.chapter_starts, len(novel.book.text)]
    firsts = np.searchsorted([quote[0][0] for quote in novel.quotes], starts)
    talkative = [n for n, size in enumerate(np.diff(firsts)) if _QUOTES <= size <= 5 * _QUOTES]
    for n in random.sample(talkative, min(chapters, len(talkative))):
        yield _chapter(novel, starts[n], starts[n + 1], slice(firsts[n], firsts[n + 1]))
    runs = [range(n, n + _QUOTES) for n in range(0, len(novel.quotes) - _QUOTES, _QUOTES)]
    known = {i for i, person in enumerate(novel.cast) if person.gender}
    usable = [
        r for r in runs if (p := set(novel.speakers[r])) <= known and 1 < len(p) <= _MOST_SPEAKERS
    ]
    for run in random.sample(usable, min(scenes, len(usable))):
        yield _Retelling(novel, run, random).scene()


def _chapter(novel: Annotated, start: int, end: int, rows: slice) -> Annotated:
    end = max(end, novel.quotes[rows][-1][-1][1] + 1)
    return Annotated(
        Book(novel.book.title, novel.book.text[start:end], [0]),
        novel.cast,
        [[(a - start, b - start) for a, b in quote] for quote in novel.quotes[rows]],
        novel.speakers[rows],
        novel.types[rows],
        novel.tags[rows],
        novel.addressees[rows],
    )


class _Retelling:
    def __init__(self, novel: Annotated, run: range, random: Random) -> None:
        self._novel, self._run, self._random = novel, run, random
        self._people = sorted(set(novel.speakers[run].tolist()))
        self._past = random.random() < 0.4
        self._narrator = random.choice(self._people) if random.random() < 0.5 else None
        self._styles = [random.random() * weight for weight in (3, 1, 2, 3)]
        self._terse = random.uniform(0.3, 1)  # how often a pronoun does for a name
        self._names: dict[int, str] = {}
        for who in self._people:
            self._names[who] = self._new_name(who)
        self._text, self._told = "", list[int]()

    def _new_name(self, who: int) -> str:
        gender, roll = self._novel.cast[who].gender, self._random.random()
        names = _words()["women" if gender == "F" else "men"].split()
        if who != self._narrator and roll < 0.25:
            names = _words()["relations" if self._narrator is not None and roll < 0.1 else "roles"]
            names = names[gender]
        return str(
            self._random.choice([n for n in names if n not in self._names.values()] or names)
        )

    def scene(self) -> Annotated:
        novel, random, quotes, tags = self._novel, self._random, [], []
        speakers, last_style = novel.speakers[self._run].tolist(), None
        for n, who in enumerate(speakers):
            other = next(p for p in [*speakers[:n][::-1], *speakers] if p != who)
            goes_on = n > 0 and speakers[n - 1] == who
            is_clear = n > 1 and speakers[n - 2] == who and not goes_on
            if random.random() < 0.1:
                tense = random.choice(_words()["asides"]).split("|")[self._past]
                self._text += "\n\n" + tense.format(sign=random.choice(_words()["signs"]))
            if goes_on and random.random() < 0.5:
                self._text += "\n\n" + _sentence(self._clause(other, "silences", who)[1])
            style = random.choices(range(3 + is_clear), self._styles[: 3 + is_clear])[0]
            is_crowded = style == last_style == 2 and not goes_on and random.random() < 0.4
            self._text += " " if is_crowded and self._text[-1] == "." else "\n\n"
            last_style = style
            quote, tag = self._turn(self._said(self._run[n]), style, who, other)
            quotes.append(quote)
            tags.append(tag)
        index = {who: i for i, who in enumerate(self._people)}
        return Annotated(
            Book(novel.book.title, self._text, [0]),
            [Character(self._names[who], (), novel.cast[who].gender) for who in self._people],
            quotes,
            np.array([index[who] for who in speakers]),
            [None] * len(quotes),
            tags,
            [[index[p] for p in novel.addressees[n] if p in index] for n in self._run],
        )

    def _turn(self, said: list[str], style: int, who: int, other: int) -> tuple[Quote, str]:
        """A beat before, a beat after, a speech tag, or nothing."""
        quote: Quote = []

        def speak(words: str) -> None:
            quote.append((len(self._text) + 1, len(self._text) + 1 + len(words)))
            self._text += f"“{words}”"

        if style == 3:
            speak(" ".join(said))
            return quote, ""
        subject, clause = self._clause(who, "speech" if style == 2 else "beats", other)
        if style == 0:
            self._text += _sentence(clause) + " "
            speak(" ".join(said))
            return quote, subject
        if (
            style == 2
            and self._past
            and subject not in ("he", "she", "I")
            and self._random.random() < 0.3
        ):
            clause = f"said {subject}"
        first = said[:1] if self._random.random() < 0.5 else said
        speak(re.sub(r"\.$", "," if style == 2 else ".", " ".join(first)))
        self._text += f" {clause}." if style == 2 else f" {_sentence(clause)}"
        if rest := said[len(first) :]:
            self._text += " "
            speak(" ".join(rest))
        return quote, subject

    def _clause(self, who: int, kind: str, other: int) -> tuple[str, str]:
        """Its subject, and all of it."""
        verbs, _, rest = self._random.choice(_words()[kind]).partition(" ")
        verb = verbs.split("/")[2 if self._past else who != self._narrator]
        subject = self._call(who, 0)
        if "{other}" in rest or "{them}" in rest:
            rest = rest.format(**dict.fromkeys(("other", "them"), self._call(other, 1)))
        rest = rest.format(own=self._pronouns(who)[2])
        return subject, f"{subject} {verb} {rest}".strip()

    def _pronouns(self, who: int) -> tuple[str, str, str]:
        return _PRONOUNS["I" if who == self._narrator else self._novel.cast[who].gender]

    def _call(self, who: int, case: int) -> str:
        """By a pronoun, at times, if they were the last of their gender to be mentioned."""
        alike = [p for p in self._told if self._pronouns(p) == self._pronouns(who)]
        self._told.append(who)
        is_plain = who == self._narrator or (
            alike[-1:] == [who] and self._random.random() < self._terse
        )
        return self._pronouns(who)[case] if is_plain else self._names[who]

    def _said(self, n: int) -> list[str]:
        """The quote's first sentences, with the new names."""
        parts = (quote_text(self._novel.book.text, [part]) for part in self._novel.quotes[n])
        text = re.sub(r",\n(?=[A-Z])", ". ", "\n".join(parts)).replace("\n", " ").replace('"', "'")
        for who in self._people:
            person, name = self._novel.cast[who], self._names[who]
            name = name if name[0].isupper() else "ma'am" if person.gender == "F" else "sir"
            old = sorted({person.name, *person.aliases}, key=lambda alias: (-len(alias), alias))
            text = re.sub(rf"\b(?:{'|'.join(map(re.escape, old))})\b", name, text)
        sentences = re.split(
            r"(?<=[.!?])(?<!Mr\.)(?<!Mrs\.)(?<!Dr\.)\s+", text.strip(" ,;") or "Well"
        )
        return [part if part[-1] in ".!?-" else f"{part}." for part in sentences[:3]]


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
