"""The sentences that the report opens with. Each is read off the table that is shown under it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from fictional_voices.characters.evidence import Records
from fictional_voices.characters.groups import LEVEL
from fictional_voices.characters.profile import Profile
from fictional_voices.characters.shelf import Shelf
from fictional_voices.report.characters.wording import counted, group, listed

FEWEST_FOR_HABITS = 30  # words
MOST_IN_MATRIX = 12
_MOST_PAIRS, _MOST_NAMED = 8, 3


def titles(shelf: Shelf) -> dict[str, str]:
    """Two editions of one book must be told apart."""
    uses = Counter(profile.title for profile in shelf.profiles)
    return {p.work: p.title if uses[p.title] == 1 else p.work for p in shelf.profiles}


def ranked(profile: Profile) -> Records:
    """Those who are judged: the distinct first, and then by their scores."""
    judged = (row for row in profile.views["characters"] if row["low"] is not None)
    return sorted(judged, key=lambda row: (row["verdict"] != "distinct", -row["distinctiveness"]))


def speaking(profile: Profile) -> Records:
    people = (row for row in profile.views["characters"] if row["verdict"] != "not a character")
    return sorted(people, key=lambda row: -row["words"])


def of_work(profile: Profile) -> Iterator[str]:
    judged, people = ranked(profile), speaking(profile)
    distinct = [row for row in judged if row["verdict"] == "distinct"]
    if distinct:
        best = distinct[0]
        yield (
            f"Of the {len(judged):,} characters who speak enough to be judged, {len(distinct):,} "
            f"can be told from the others by how they speak. {_only(distinct)} "
            f"{best['character']}, whose lines are told from others’ "
            f"{best['distinctiveness']:.0%} of the time, where guessing gets 50%."
        )
    elif judged:
        yield (
            f"None of the {counted(len(judged), 'character')} with enough speech can be clearly "
            "told from the others by how they speak. They may sound alike, or it may take more "
            "speech to show a difference."
        )
    else:
        yield "There is too little speech to say whose voice is distinct."
    shown = {row["character"] for row in profile.views["map"][:MOST_IN_MATRIX]}
    pairs = [r for r in profile.views["likeness"] if len({r["character"], r["other"]} & shown) == 2]
    likest = max(pairs, key=lambda row: row["likeness"], default=None)
    if distinct and len(shown) > 2 and likest and likest["likeness"] >= 0.005:
        among = "Of the main characters, the" if len(judged) > len(shown) else "The"
        yield f"{among} two who sound most alike are {likest['character']} and {likest['other']}."
    if people:
        yield _habits(people, sum(row["words"] for row in profile.views["characters"]))


def _only(distinct: Records) -> str:
    return "The most distinct of them is" if len(distinct) > 1 else "That is"


def _habits(people: Records, words: int) -> str:
    most = [row["character"] for row in people if row["words"] == people[0]["words"]][:_MOST_NAMED]
    talk = "talk most, each" if most[1:] else "talks most,"
    told = f"{listed(most)} {talk} with {people[0]['words'] / words:.0%} of the words."
    main = [r for r in people[:5] if r["words"] >= FEWEST_FOR_HABITS and r["sentence_length"]]
    main.sort(key=lambda row: row["sentence_length"])
    if len(main) > 1 and main[-1]["sentence_length"] - main[0]["sentence_length"] >= 1:
        shortest, longest = main[0], main[-1]
        told += (
            f" Of the {len(main)} who talk most, {longest['character']} has the longest sentences "
            f"({longest['sentence_length']:.0f} words on average) and {shortest['character']} the "
            f"shortest ({shortest['sentence_length']:.0f})."
        )
    return told


def of_shelf(shelf: Shelf) -> list[str]:
    if len(shelf.profiles) == 1:
        return list(of_work(shelf.profiles[0]))
    if not any(map(ranked, shelf.profiles)):
        return ["No work has enough speech to say whose voice is distinct."]
    return list(_across(shelf))


def _across(shelf: Shelf) -> Iterator[str]:
    title = titles(shelf)
    voices = [
        (row, p.work) for p in shelf.profiles for row in ranked(p) if row["verdict"] == "distinct"
    ]
    voices.sort(key=lambda voice: -voice[0]["distinctiveness"])
    if best := voices[:_MOST_NAMED]:
        names = listed(f"{row['character']} ({title[work]})" for row, work in best)
        yield (
            f"The most distinct {'voices are' if best[1:] else 'voice is'} {names}. Lines of "
            f"{'the first' if best[1:] else 'theirs'} are told from others’ "
            f"{best[0][0]['distinctiveness']:.0%} of the time, where guessing gets 50%."
        )
    else:
        yield "No character in these works can be clearly told from the others by how they speak."
    if len(works := shelf.views["works"]) > 1:
        first, second, last = (title[row["work"]] for row in (*works[:2], works[-1]))
        margins = (row["distinctiveness"] - row["low"] for row in works[:2])
        lead = works[0]["distinctiveness"] - works[1]["distinctiveness"]
        is_clear = lead**2 > sum(margin**2 for margin in margins)
        doubt = "" if is_clear else f", but its lead over {second} is small enough to be chance"
        told = f"{first} keeps the voices of its main characters furthest apart{doubt}."
        yield told + (f" {last} comes last." if works[2:] else "")
    for pair in likest_pairs(shelf)[:1]:
        yield (
            f"Across the works, the two who sound most alike are {pair['character']} "
            f"({title[pair['work']]}) and {pair['other']} ({title[pair['other_work']]})."
        )


def likest_pairs(shelf: Shelf) -> Records:
    pairs: dict[frozenset[tuple[str, str]], dict[str, Any]] = {}
    for row in (row for row in shelf.views["across"] if row["nearest"] and row["likeness"] > 0):
        both = (row["work"], row["character"]), (row["other_work"], row["other"])
        pairs.setdefault(frozenset(both), row)
    return sorted(pairs.values(), key=lambda row: -row["likeness"])[:_MOST_PAIRS]


def of_groups(shelf: Shelf) -> list[dict[str, Any]]:
    """For each column: its sentence, its test, and each group's words."""
    found = []
    for test in (row for row in shelf.views["groups"] if not row["work"]):
        column, words = test["column"], dict[str, Records]()
        for word in (row for row in shelf.views["group_words"] if row["column"] == column):
            words.setdefault(group(column, word["group"]), []).append(
                word | {"sure": word["p"] <= LEVEL}
            )
        sizes = {group(column, name): size for name, size in shelf.group_sizes[column].items()}
        is_two_sexes = sizes.keys() == {"women", "men"}
        who = "women and men" if is_two_sexes else f"the groups under “{column}”"
        sentence = {
            "differ": f"{who[0].upper()}{who[1:]} speak differently, beyond chance.",
            "too close to call": f"No clear difference shows between how {who} speak.",
            "too few characters": f"Too few characters speak enough to compare {who}.",
        }[test["verdict"]]
        found.append(test | {"sentence": sentence, "sizes": sizes, "words": words})
    return found
