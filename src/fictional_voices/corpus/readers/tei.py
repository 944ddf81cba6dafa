"""Read TEI: the speeches of a play (`sp`) or the direct speech of a novel (`said`)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import capwords
from typing import Any

import polars as pl
from lxml import etree

from fictional_voices.core.errors import VoicesError
from fictional_voices.corpus.source import read_bytes
from fictional_voices.corpus.speakers import UNKNOWN, name_key
from fictional_voices.corpus.turns import add_note, equal_runs, spoken_text

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_UNSPOKEN = {
    "stage",
    "note",
    "speaker",
    "head",
    "label",
    "fw",
    "del",
    "rdg",
    "desc",
    "figure",
    "sp",
}
_REPLACED = {"sic", "orig", "abbr"}  # inside `choice`
_INLINE = {"hi", "emph", "seg", "g", "c", "pc", "w", "foreign", "choice", "supplied", "unclear"}
_INLINE |= {"name", "persName", "placeName", "rs", "q", "quote", "said", "title", "ref", "add"}
_INLINE |= {"corr", "reg", "expan", "ex", "app", "lem", "gap", "anchor", "del", "note", *_REPLACED}

Element = Any


def read_tei(path: Path) -> list[pl.DataFrame]:
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(read_bytes(path).lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise VoicesError(f"{path}, line {error.lineno}: broken XML: {error.msg}") from None
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    documents = root.findall(".//TEI") or [root]
    return [
        _work(document, path, path.stem if len(documents) == 1 else f"{path.stem} {n}")
        for n, document in enumerate(documents, 1)
    ]


def _work(root: Element, path: Path, work: str) -> pl.DataFrame:
    # A cast list or a preface may quote speeches; a prologue before the body is spoken.
    turns = root.xpath(".//sp[not(ancestor::note)]") or root.xpath(
        ".//*[self::said or self::q[@who]][not(ancestor::said or ancestor::q[@who] "
        "or ancestor::note or @direct='false' or @aloud='false')]"
    )
    cast = _Cast(root, turns)
    rows: list[dict[str, Any]] = []
    chapters: dict[Element, int] = {}
    wordless = 0
    for before, turn in zip([None, *turns], turns, strict=False):
        text = spoken_text("".join(_words(turn)))
        speaker, character = cast.speaker(turn)
        if rows and _continues(before, turn) and rows[-1]["speaker"] == speaker:
            rows[-1]["text"] += f" {text}"
        elif text:
            division = _division(turn)
            rows.append(
                {
                    "chapter": chapters.setdefault(division, len(chapters) + 1),
                    "chapter_label": _label(division),
                    "speaker": speaker,
                    "character": character,
                    "text": text,
                }
            )
        wordless += not text
    if not rows:
        raise VoicesError(f"{path}, line {root.sourceline}: no speech in <sp> or <said> elements")
    title = _plain(root.find(".//titleStmt/title")) or work
    quotes = pl.DataFrame(rows).with_columns(work=pl.lit(work), title=pl.lit(title))
    if wordless:
        quotes = add_note(quotes, f"{wordless} speeches have no spoken words, and are left out.")
    return quotes if len(chapters) > 1 else equal_runs(quotes)


def _continues(before: Element, turn: Element) -> bool:
    """Two parts of one quote, around an incise."""
    if turn.tag == "sp":
        return False
    paragraph = turn.getparent()
    return bool(turn.get("prev")) or (paragraph is before.getparent() and paragraph.tag == "p")


def _words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        joined = child.tag in _INLINE or child.get("break") == "no"
        yield "" if joined else " "
        if child.tag not in _UNSPOKEN and not (element.tag == "choice" and child.tag in _REPLACED):
            yield from _words(child)
        yield "" if joined else " "
        tail = child.tail or ""
        yield tail.lstrip() if child.get("break") == "no" else tail


def _plain(element: Element) -> str:
    return "" if element is None else " ".join("".join(_words(element)).split())


def _divisions(element: Element) -> list[Element]:
    return [e for e in (element, *element.iterancestors()) if e.tag.startswith("div")]


def _division(turn: Element) -> Element:
    """The scene or chapter of a turn, or else its innermost division."""
    around = _divisions(turn)
    named = [div for div in around if div.get("type", "").lower() in ("scene", "chapter")]
    return next(iter(named or around), None)


def _label(division: Element) -> str:
    around = [] if division is None else _divisions(division)[::-1]
    heads = (_plain(div.find("head"))[:40].strip(" .") or div.get("n") for div in around)
    return ", ".join(filter(None, heads))


class _Cast:
    def __init__(self, root: Element, turns: list[Element]) -> None:
        self._by_label: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        labels: dict[str, Counter[str]] = defaultdict(Counter)
        for turn in turns:
            who, label = self._who(turn), self._label(turn)
            if who and label:
                self._by_label[name_key(label)][who] += 1
                labels[" ".join(who)][label] += 1
        listed = {e.get(_ID): e for e in root.iter("person", "personGrp", "role") if e.get(_ID)}
        self._groups = {key for key, element in listed.items() if element.tag == "personGrp"}
        self._names: dict[str, str] = {}
        for key in dict.fromkeys([*listed, *(k for turn in turns for k in self._who(turn))]):
            entry = listed.get(key)
            forms = [] if entry is None else entry.xpath("persName|name|self::role")
            name = _plain(forms[0]) if forms else key
            label = capwords(labels[key].most_common(1)[0][0]) if labels[key] else name
            # The Folger texts list one member of a crowd, "PLAYERS.1", as a group.
            if key in self._groups and "." in key and not re.search("(?<!u)s$|men$", label):
                self._groups.remove(key)
                name = label
            name = label if name == key else name
            taken = set(map(name_key, self._names.values()))
            self._names[key] = f"{name} ({key})" if name_key(name) in taken else name

    def speaker(self, turn: Element) -> tuple[str, bool]:
        """The speaker's name, and whether that is one person."""
        who, label = self._who(turn), self._label(turn)
        if not who and label:
            who = self._resolve(name_key(label), _plain(turn.find("speaker")).endswith("."))
        if not who:
            return capwords(label) or UNKNOWN, bool(label)
        single = len(who) == 1 and who[0] not in self._groups
        return " and ".join(self._names[key] for key in who), single

    def _resolve(self, label: str, abbreviated: bool) -> tuple[str, ...]:
        """Whoever has this label elsewhere, or the one person whose name it abbreviates."""
        if self._by_label[label]:
            return self._by_label[label].most_common(1)[0][0]
        names = {key: name_key(name) for key, name in self._names.items()}
        matches = [key for key, name in names.items() if name == label]
        matches = matches or [
            key for key, name in names.items() if abbreviated and name.startswith(label)
        ]
        return tuple(matches) if len(matches) == 1 else ()

    @staticmethod
    def _who(turn: Element) -> tuple[str, ...]:
        who = turn.get("who", "")
        keys = who.split() if "#" in who else [who.strip()]
        return tuple(dict.fromkeys(key.rpartition("#")[2] for key in keys if key))

    @staticmethod
    def _label(turn: Element) -> str:
        label = _plain(turn.find("speaker")).strip(" .:,[]")
        return label if any(map(str.isalpha, label)) else ""
