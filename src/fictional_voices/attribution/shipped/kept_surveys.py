"""A survey as a file in the cache."""

import json
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from fictional_voices.attribution.attributor import Proposal
from fictional_voices.attribution.mentions.mention import Antecedents, Mentions, Parse
from fictional_voices.attribution.model import Survey
from fictional_voices.attribution.text.words import split_words
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.character import Character
from fictional_voices.storage.files import write_bytes


def write_survey(path: Path, survey: Survey) -> None:
    parts = survey.parse.mentions, survey.parse.antecedents
    arrays = {
        field.name: np.ascontiguousarray(getattr(part, field.name))
        for part in parts
        for field in fields(part)
        if field.name != "words"
    }
    about = [survey.proposal.quotes, list(map(astuple, survey.proposal.cast)), survey.doubts]
    write_bytes(path, safetensors.numpy.save(arrays, {"about": json.dumps(about)}))


def read_survey(path: Path, book: Book) -> Survey | None:
    """None if it is missing or damaged."""
    try:
        with safe_open(path, "numpy") as file:
            quotes, cast, doubts = json.loads(file.metadata()["about"])
        arrays = safetensors.numpy.load_file(path)
    except (OSError, SafetensorError):
        return None
    antecedents = Antecedents(*(arrays.pop(field.name) for field in fields(Antecedents)))
    mentions = Mentions(split_words(book.text), **arrays)
    proposal = Proposal(
        [[(start, end) for start, end in quote] for quote in quotes],
        [Character(name, tuple(aliases), gender) for name, aliases, gender in cast],
    )
    return Survey(Parse(mentions, antecedents, book.chapter_starts), proposal, doubts)
