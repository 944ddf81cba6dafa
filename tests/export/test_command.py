from pathlib import Path

import polars as pl

from tests.corrections.conftest import Sheet, run  # noqa: F401


def test_it_follows_corrections_and_keeps_what_the_user_changed(run, voices):  # noqa: F811
    def export(*forms):
        return voices("export", "ferry.txt", "--out", "o", *(f"--to={form}" for form in forms))

    assert export("script", "TEI,speakers", "network")[0] == 0  # with no earlier run
    Path("o/speakers/notes.txt").write_text("Mine")
    assert Path("o/speakers/Tansy_ferry.txt").exists()
    cast = Sheet("o/cast.csv")
    cast.set(cast["name"].index("Tansy"), name="Tan", aliases="Tansy").save()
    Sheet().set(0, speaker="The ferry's cat").save()
    assert export("script", "speakers")[0] == 0
    first = pl.read_ndjson("o/script.jsonl").drop_nulls("speaker").row(0, named=True)
    assert (first["speaker"], first["confidence"]) == ("The ferry's cat", 1)
    names = {file.name for file in Path("o/speakers").iterdir()}
    assert {"Tan_ferry.txt", "notes.txt"} <= names and "Tansy_ferry.txt" not in names

    Path("o/script.jsonl").write_text("Mine")
    code, output = export("script")
    assert code == 2 and "move it" in output and Path("o/script.jsonl").read_text() == "Mine"
    assert "did you mean 'script'" in export("scrip")[1]
