"""`book.tei.xml`: the text in chapters and paragraphs, with `said` around each part of a quote."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lxml.builder import ElementMaker
from lxml.etree import indent, tostring

from fictional_voices.export.spoken_book import SpokenBook
from fictional_voices.export.stretches import stretches
from fictional_voices.fiction.character import UNKNOWN
from fictional_voices.reading.formats.tei.text import Element
from fictional_voices.storage.files import write_bytes
from fictional_voices.storage.xml_text import legal_in_xml

_TEI, _ID = "http://www.tei-c.org/ns/1.0", "{http://www.w3.org/XML/1998/namespace}id"
_LONGEST_HEADING = 100  # letters
tag = ElementMaker(namespace=_TEI, nsmap={None: _TEI})
Piece = tuple[str, int | None]  # some of a paragraph, and its line


def write_tei(spoken: SpokenBook, folder: Path) -> None:
    speakers = dict.fromkeys(line.speaker for line in spoken.lines)
    ids = {name: f"speaker{n}" for n, name in enumerate(speakers, 1)}
    body, said = tag.body("\n"), dict[int, list[Element]]()
    for chapter, found in groupby(_paragraphs(spoken), lambda paragraph: paragraph[0]):
        division = tag.div("\n", type="chapter" if chapter else "opening", n=str(chapter))
        for _, pieces in found:
            (text, line), *others = pieces
            is_short = line is None and not others and len(text) <= _LONGEST_HEADING
            is_heading = is_short and chapter and not len(division)
            division.append(tag.head(text) if is_heading else _paragraph(pieces, spoken, ids, said))
            division[-1].tail = "\n"
        division.tail = "\n"
        body.append(division)
    document = tag.TEI("\n", _header(spoken, ids), tag.text(body))
    write_bytes(folder / "book.tei.xml", tostring(document, encoding="UTF-8", xml_declaration=True))


def _paragraphs(spoken: SpokenBook) -> Iterator[tuple[int, list[Piece]]]:
    """Each with its chapter."""
    for chapter, parts in groupby(stretches(spoken), lambda part: spoken.chapter_at(part.start)):
        paragraphs: list[list[Piece]] = [[]]
        for start, end, line in parts:
            first, *others = re.split(r"\s*\n\s*\n\s*", legal_in_xml(spoken.book.text[start:end]))
            paragraphs[-1].append((first, line))
            paragraphs += [[(text, line)] for text in others]
        for pieces in paragraphs:
            if any(text.strip() for text, _ in pieces):
                yield chapter, [piece for piece in pieces if piece[0]]


def _paragraph(
    pieces: list[Piece], spoken: SpokenBook, ids: dict[str, str], said: dict[int, list[Element]]
) -> Element:
    """`said` gains the elements of each line, which point to one another."""
    children: list[Element | str] = []
    last = None
    for text, number in pieces:
        if number is None:
            children.append(text)
            continue
        line, parts = spoken.lines[number], said.setdefault(number, [])
        name = f"quote{number + 1}.{len(parts) + 1}"
        element = tag.said(
            text, {_ID: name}, who=f"#{ids[line.speaker]}", cert=str(line.confidence)
        )
        if parts:
            element.set("prev", f"#{parts[-1].get(_ID)}")
            parts[-1].set("next", f"#{name}")
        # Side by side in a paragraph, one speaker's two quotes would read as two parts of one.
        children.append(tag.seg(element) if line.speaker == last and not parts else element)
        parts.append(element)
        last = line.speaker
    return tag.p(*children)


def _header(spoken: SpokenBook, ids: dict[str, str]) -> Element:
    cast, people = {person.name: person for person in spoken.cast}, []
    for name, key in ids.items():
        if name not in spoken.people:
            note = [tag.note("Anyone outside the cast.")] if name == UNKNOWN else []
            people.append(tag.personGrp(tag.name(legal_in_xml(name)), *note, {_ID: key}))
            continue
        aliases, gender = (cast[name].aliases, cast[name].gender) if name in cast else ((), "")
        others = (tag.persName(legal_in_xml(alias), type="alias") for alias in aliases)
        sex = {"sex": gender} if gender else {}
        people.append(tag.person(tag.persName(legal_in_xml(name)), *others, {_ID: key} | sex))
    method = "Speakers are predicted by fictional-voices, unless cert is 1.0: those were confirmed."
    header = tag.teiHeader(
        tag.fileDesc(
            tag.titleStmt(tag.title(legal_in_xml(spoken.book.title))),
            tag.publicationStmt(tag.p("Unpublished.")),
            tag.sourceDesc(tag.p(legal_in_xml(spoken.name))),
        ),
        tag.encodingDesc(tag.p(method)),
        tag.profileDesc(tag.particDesc(tag.listPerson(*people))),
    )
    indent(header)
    header.tail = "\n"
    return header
