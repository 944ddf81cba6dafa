"""Annotated novels as the model's examples, and the folds that they are tested in."""

from pathlib import Path

import numpy as np

from fictional_voices.attribution.speakers.features import extract
from fictional_voices.attribution.speakers.train import Example
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Quote
from fictional_voices.fiction.character import Character
from fictional_voices.reading.formats.pdnc import Novel, is_character, novel_folders, read_novel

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


def training_works(fold: str) -> list[str]:
    """The newer novels teach no model that is scored."""
    return [work for other, works in FOLDS.items() if other not in (fold, NEWER) for work in works]


def read_annotated(corpus: Path, works: list[str]) -> dict[str, Novel]:
    folders = {folder.name: folder for folder in novel_folders(corpus)}
    if missing := [work for work in works if work not in folders]:
        raise VoicesError(f"{corpus} lacks {missing[0]}: run.attribute is for PDNC, so empty it")
    return {work: read_novel(folders[work]) for work in works}


def gold_cast(novel: Novel) -> list[Character]:
    """By name, so that not even the order of the list says who matters."""
    return sorted((p for p in novel.cast if is_character(p.name)), key=lambda person: person.name)


def gold_quotes(novel: Novel) -> list[Quote]:
    return [[(start, end) for start, end in spans] for spans in novel.quotes["spans"].to_list()]


def example(novel: Novel) -> Example:
    cast = gold_cast(novel)
    index = {person.name: i for i, person in enumerate(cast)}
    speakers = np.array([index.get(speaker, len(cast)) for speaker in novel.quotes["speaker"]])
    features = extract(novel.text, gold_quotes(novel), cast, novel.chapter_starts)
    return Example(features, speakers)
