import re
from collections import Counter

import pytest

from fictional_voices import VoicesError, read_corpus

PLAY = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>
<titleStmt><title>The Ferry</title></titleStmt>
<person xml:id="h"><persName>Hale</persName></person>
<person xml:id="t"><persName>Tansy</persName></person>
<personGrp xml:id="crew"><name>Crew</name></personGrp></teiHeader>
<body><div type="act"><div type="scene"><head>One</head>
<sp who="#h"><speaker>CAPT.</speaker><l>Cast <stage>He spits.</stage>off,</l>
<l>la<hi>ds</hi><note>men</note>!</l></sp>
<sp><speaker>Capt</speaker><p>Now.</p></sp>
<sp><speaker>TAN.</speaker><p><choice><sic>Ho</sic><corr>Oh</corr></choice>!<!-- x --></p></sp>
</div><div type="scene"><sp who="#h #t"><p>Heave!</p></sp><sp who="#crew"><p>Ho!</p></sp>
<sp><p>Who?</p></sp></div></div></body></TEI>"""


def read(tmp_path, xml):
    (tmp_path / "work.xml").write_text(xml)
    return read_corpus(tmp_path / "work.xml")


def test_a_play(tmp_path):
    assert read(tmp_path, PLAY)["chapter", "speaker", "character", "text"].rows() == [
        (1, "Hale", True, "Cast off, lads!"),
        (1, "Hale", True, "Now."),
        (1, "Tansy", True, "Oh!"),
        (2, "Hale and Tansy", False, "Heave!"),
        (2, "Crew", False, "Ho!"),
        (2, "Unknown", False, "Who?"),
    ]


def test_a_novel(tmp_path):
    xml = """<TEI><div type="chapter"><p><said who="#a">“Come,”</said> she said,
    <said who="#a">“sit.”</said></p>
    <p><said who="#a">Do.</said><said who="#b" aloud="false">Never.</said></p></div>
    <div type="chapter"><p><said who="#b">No.</said></p></div></TEI>"""
    assert read(tmp_path, xml)["chapter", "speaker", "text"].rows() == [
        (1, "a", "Come, sit."),
        (1, "a", "Do."),
        (2, "b", "No."),
    ]


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(VoicesError, match="broken XML"):
        read(tmp_path, doctype + PLAY.replace("Now.", "&e;"))


def test_broken_xml_is_placed(tmp_path):
    with pytest.raises(VoicesError, match=r"work.xml, line 9: broken XML"):
        read(tmp_path, PLAY.replace("Now.</p>", "Now."))


def test_sample_plays_against_a_count_of_tags(shared):
    for path in (shared / "samples/plays").glob("*.xml"):
        quotes, xml = read_corpus(path), path.read_text()
        wordless = int((quotes["notes"][0] or "0").split()[-1].rstrip("."))
        assert len(quotes) + wordless == len(re.findall("<sp[ >]", xml))
    hamlet = shared / "samples/plays/hamlet.xml"
    tags = Counter(re.findall(r'<sp [^>]*who="#(\w+)_Ham"', hamlet.read_text()))
    found = Counter(read_corpus(hamlet)["speaker"])
    assert all(found[name] == tags[name] > 50 for name in ("Hamlet", "Horatio", "Ophelia"))


def test_speeches_beside_a_song_a_repeated_id_and_a_films_directions(tmp_path):
    xml = """<TEI><div xml:id="x"><p><said who="#a">Sing.</said></p></div><div xml:id="x">
    <sp who="#b"><view>A boat.</view><l>Row <sound>splash</sound> on, in <date>1812</date>,
    <soCalled>sir</soCalled>.</l></sp></div></TEI>"""
    assert read(tmp_path, xml)["speaker", "text"].rows() == [
        ("a", "Sing."),
        ("b", "Row on, in 1812, sir."),
    ]


def test_abbreviated_labels_with_no_who(tmp_path):
    labels = ["Tansy.", "Hale.", "Tan.", "Ha.", "Ta."]
    xml = "".join(f"<sp><speaker>{label}</speaker><p>Aye.</p></sp>" for label in labels)
    assert read(tmp_path, f"<TEI>{xml}</TEI>")["speaker"].to_list() == ["Tansy", "Hale"] * 2 + [
        "Tansy"
    ]


def test_a_novel_that_names_no_speaker_is_attributed(tmp_path):
    talk = "<p><said>Is it the boat?</said> said Ann.</p>"
    talk += '<p>"It is n<pb n="2"/>ot,"<note>Sic.</note> said Bob.</p>'
    quotes = read(
        tmp_path, "<TEI><body>" + f'<div type="chapter">{talk}</div>' * 2 + "</body></TEI>"
    )
    lines = [("Ann", "Is it the boat?"), ("Bob", "It is not,")]
    assert quotes["chapter", "speaker", "text"].rows() == [
        (n, *line) for n in (1, 2) for line in lines
    ]
    assert quotes["predicted"].all()
