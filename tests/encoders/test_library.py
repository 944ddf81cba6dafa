"""All of PDNC is a test set for the shipped `voice`: it learned from no author or copy of it."""

import html
import re
import zipfile

import polars as pl
import pytest

from fictional_voices.encoders.voice.encoder import SHIPPED_VOICE
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.provenance.imports import PACKAGE
from tests.conftest import ROOT

LIBRARY = pl.read_csv(ROOT / "training/library.csv")
ARCHIVES = {"litbank": "litbank", "eltec": "eltec-eng", "amdracor": "amdracor"}
PDNC_AUTHORS = (
    "Austen Carroll Chesterton Chopin Christie Dickens Dostoevsky Doyle Dunbar Forster Hemingway "
    "James Milne Montgomery Waugh Wells Wharton Wilde Woolf"
).split()


def test_it_learned_only_from_listed_works_and_none_is_by_an_author_of_pdnc():
    listed = set(LIBRARY["corpus"] + "/" + LIBRARY["file"])
    assert {"litbank", "eltec", "amdracor"} == {work.split("/")[0] for work in listed}
    assert set() < set(Weights.read(SHIPPED_VOICE).works) <= listed
    assert not {author.split(",")[0] for author in LIBRARY["author"]} & set(PDNC_AUTHORS)


def test_all_the_shipped_weights_are_under_40_mb():
    assert 1e6 < sum(file.stat().st_size for file in PACKAGE.rglob("*.safetensors")) < 40e6


@pytest.fixture(scope="module")
def text_of(shared):
    files = {name: shared / "corpora" / f"{archive}.zip" for name, archive in ARCHIVES.items()}
    if not all(file.exists() for file in files.values()):
        pytest.skip("needs the corpora in ../shared")
    return lambda corpus, file: zipfile.Path(files[corpus], file).read_text("utf-8")


def test_the_list_has_each_works_own_author(text_of, pdnc):
    assert {name[:4].upper() for name in PDNC_AUTHORS} == {a[:4].upper() for a in pdnc["author"]}
    known = pl.read_csv(PACKAGE / "attribution/benchmark/litbank.csv")
    by_number = {work.split("_")[0]: author for work, author, _ in known.rows()}
    for corpus, file, author in LIBRARY.rows():
        if corpus == "litbank":
            stated = by_number[re.search(r"\d+", file)[0]]
        else:
            stated = re.search(r"(?s)<author\b.*?</author>", text_of(corpus, file))[0]
        assert author.split(",")[0].split()[-1] in stated, file


def test_no_work_holds_the_speech_of_a_pdnc_novel(text_of, pdnc):
    """Stock phrases recur anywhere, so runs of ten words are counted."""

    def words(text):
        return re.findall(r"[a-z]+", html.unescape(re.sub(r"<[^>]*>", " ", text)).lower())

    openings = {tuple(said[:10]) for said in map(words, pdnc["text"]) if len(said) >= 10}

    def quotes_in(corpus, file):
        text = words(text_of(corpus, file))
        return len(openings.intersection(zip(*(text[i:] for i in range(10)), strict=False)))

    assert max(quotes_in(corpus, file) for corpus, file, _ in LIBRARY.rows()) < 10
    assert quotes_in("eltec", "level1/ENG18652_Carroll.xml") > 100  # another edition of Alice
