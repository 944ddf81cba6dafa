"""Who "I" is in each chapter: one who is called when "I" speaks, and never in narration."""

from dataclasses import dataclass

import numpy as np

from fictional_voices.attribution.arrays import Flags, PersonIds
from fictional_voices.attribution.cast.scope import scope_of
from fictional_voices.attribution.mentions.mention import FIRST_PERSON, NAME
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.text.words import PARAGRAPH
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.names import TITLES
from fictional_voices.vectors import Vectors

_CHANGE = 4.0  # the cost of a change of narrator
_CHANGE_AT_A_NAME = 1.0  # in a chapter that is headed by a name
_NAMING = 0.7  # the cost of giving the narrator a name at all
_DECLARED = ("i", "narrator", "the narrator", "narr", "_narr")  # the last two are PDNC's


@dataclass(frozen=True)
class Signs:
    """[chapters, people], in the chapters in which "I" speaks."""

    first_person: Flags  # [chapters]
    called_to_narrator: Vectors  # beside a line that "I" speaks
    called_by_narrator: Vectors
    called: Vectors
    told: Vectors
    tagged: Vectors  # "said Maya": her own narration would have "I said"
    in_heading: Vectors

    @property
    def score(self) -> Vectors:
        called = np.log1p(self.called_to_narrator + 0.2 * self.called)
        against = np.log1p(self.told) + np.log1p(2 * self.called_by_narrator) + np.sqrt(self.tagged)
        return np.asarray(1.5 * (called - against) + 3 * self.in_heading)

    @property
    def cost_of_change(self) -> Vectors:
        """[chapters]"""
        return np.where(self.in_heading.any(axis=1), _CHANGE_AT_A_NAME, _CHANGE)


def find_signs(dialogue: Dialogue, named: PersonIds, people: int) -> Signs:
    mentions, words, tag = dialogue.mentions, dialogue.mentions.words, dialogue.tag
    chapters = len(dialogue.chapter_starts) + 1
    says_i = (tag >= 0) & (np.r_[mentions.kind, -1][tag] == FIRST_PERSON)
    spoken, tagged = (
        np.bincount(dialogue.quote_chapter, flags, chapters) for flags in (says_i, tag >= 0)
    )
    first_person = spoken > tagged / 30

    answers = dialogue.answers
    to_narrator = ((np.roll(says_i, 1) & answers) | np.roll(says_i & answers, -1)) & ~says_i
    # "Sir" and "Doctor" are anybody, unless they are known for someone with a name.
    has_own_word = np.array([not TITLES.issuperset(form) for form in mentions.forms], bool)
    is_name = mentions.kind == NAME
    calls = dialogue.calls * is_name * np.isin(named, named[is_name & has_own_word])
    opening = words.starts.searchsorted([0, *dialogue.chapter_starts])[dialogue.chapter]
    is_heading = (mentions.head - opening < 10) & mentions.beside(1, {PARAGRAPH})

    def counts(weights: np.ndarray) -> Vectors:
        table = np.zeros((chapters, people + 1), np.float32)
        np.add.at(table, (dialogue.chapter, named), weights)
        return np.asarray(table[:, :-1] * first_person[:, None])

    return Signs(
        first_person,
        counts(calls * to_narrator[dialogue.links.holder]),
        counts(calls * says_i[dialogue.links.holder]),
        counts(calls),
        counts(dialogue.told & ~is_heading),
        counts(np.bincount(tag + 1, minlength=len(mentions) + 1)[1:]),
        counts(is_heading).clip(max=1),
    )


def likeliest_narrators(signs: Signs) -> PersonIds:
    """[chapters]: the best sequence (Viterbi). -1 is a narrator with no name."""
    scores = np.pad(signs.score, ((0, 0), (0, 1)))
    entering = np.r_[np.full(scores.shape[1] - 1, _NAMING), 0]
    best, came_from = -entering, []
    for score, cost in zip(scores, signs.cost_of_change, strict=True):
        changed = best.max() - cost - entering
        came_from.append(np.where(changed > best, best.argmax(), np.arange(len(best))))
        best = np.maximum(best, changed) + score
    path = [int(best.argmax())]
    for step in came_from[:0:-1]:
        path.append(step[path[-1]])
    found = np.array(path[::-1])
    return np.where(found == len(best) - 1, -1, found)


def narrators(dialogue: Dialogue, named: PersonIds, cast: list[Character]) -> PersonIds:
    """[chapters]: as the cast declares them, by the alias "I", or else as the text suggests."""
    found = likeliest_narrators(find_signs(dialogue, named, len(cast)))
    claims = [
        (chapters, index)
        for index, person in enumerate(cast)
        for name, chapters in map(scope_of, (person.name, *person.aliases))
        if name.lower() in _DECLARED
    ]
    for chapters, index in sorted(claims, key=lambda claim: claim[0] is not None):
        found[[n for n in chapters or range(len(found)) if n < len(found)]] = index
    return found
