"""Annotated novels, and the folds that they are tested in."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.character import Character
from fictional_voices.reading.formats.litbank import Opening, read_opening
from fictional_voices.reading.formats.pdnc import is_character, novel_folders, read_novel, read_tags
from fictional_voices.reading.text.headings import chapter_starts

NEWER = "newer"
# The test folds of Vishnubhotla et al. (2023), and the novels that PDNC has gained since.
FOLDS = {
    "0": "AnneOfGreenGables Emma NorthangerAbbey TheAwakening TheGambler".split(),
    "1": "TheAgeOfInnocence HowardsEnd Persuasion "
    "TheMysteriousAffairAtStyles ThePictureOfDorianGray".split(),
    "2": "AlicesAdventuresInWonderland NightAndDay TheSignOfTheFour TheManWhoWasThursday".split(),
    "3": "AHandfulOfDust PrideAndPrejudice TheInvisibleMan TheSportOfTheGods".split(),
    "4": "ARoomWithAView DaisyMiller SenseAndSensibility TheSunAlsoRises".split(),
    NEWER: "APassageToIndia HardTimes MansfieldPark OliverTwist "
    "WhereAngelsFearToTread WinnieThePooh".split(),
}


@dataclass(frozen=True)
class Annotated:
    book: Book
    cast: list[Character]
    quotes: list[Quote]
    speakers: PersonIds
    types: list[str | None]  # explicit, anaphoric or implicit
    tags: list[str]  # the words that give each quote's speaker
    addressees: list[list[int]]


def training_works(fold: str) -> list[str]:
    """The newer novels teach no model. Their own is the one that ships."""
    return [work for other, works in FOLDS.items() if other not in (fold, NEWER) for work in works]


def litbank_works(use: str) -> list[str]:
    """`train` or `test`, which share no author. The rest are also in PDNC, and are left out."""
    listed = pl.read_csv(Path(__file__).with_name("litbank.csv"))
    return listed.filter(use=use)["work"].to_list()


def litbank_opening(corpus: Path, work: str) -> Opening:
    return read_opening(corpus / "quotations" / "tsv" / f"{work}_brat.ann")


def as_annotated(work: str, opening: Opening) -> Annotated:
    names, count = sorted({speaker for _, speaker in opening.quotes}), len(opening.quotes)
    return Annotated(
        Book(work, opening.text, chapter_starts(opening.text)),
        list(map(Character, names)),
        [[span] for span, _ in opening.quotes],
        np.array([names.index(speaker) for _, speaker in opening.quotes]),
        [None] * count,
        [""] * count,
        [[]] * count,
    )


def read_annotated(corpus: Path, work: str) -> Annotated:
    folder = next((folder for folder in novel_folders(corpus) if folder.name == work), None)
    if folder is None:
        raise VoicesError(f"{corpus} lacks {work}: run.attribute is for PDNC, so empty it")
    novel, tags = read_novel(folder), read_tags(folder)
    # By name, so that not even the order of the list says who matters.
    cast = sorted((p for p in novel.cast if is_character(p.name)), key=lambda person: person.name)
    index = {alias: i for i, person in enumerate(cast) for alias in person.aliases}
    index |= {person.name: i for i, person in enumerate(cast)}
    said = [tags[start] for start in novel.quotes["start"]]
    return Annotated(
        book=Book(work, novel.text, novel.chapter_starts),
        cast=cast,
        quotes=[[(start, end) for start, end in q] for q in novel.quotes["spans"].to_list()],
        speakers=np.array([index.get(speaker, len(cast)) for speaker in novel.quotes["speaker"]]),
        types=novel.quotes["quote_type"].to_list(),
        tags=[tag for tag, _ in said],
        addressees=[[index[name] for name in names if name in index] for _, names in said],
    )
