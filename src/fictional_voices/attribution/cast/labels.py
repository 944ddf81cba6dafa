"""The labels by which a book knows its people: each spelling of a name, and each description."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fictional_voices.attribution.arrays import Codes, MentionIds
from fictional_voices.attribution.cast.matching import definite
from fictional_voices.attribution.cast.scope import scoped
from fictional_voices.attribution.mentions.mention import DESCRIPTION, NAME, PRONOUNS, SEVERAL, Form
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.fiction.names import TITLES

_MOST_LABELS = 700
_SAME_TITLE = {"doctor": "dr", "mister": "mr", "reverend": "rev", "prof": "professor"}


@dataclass(frozen=True, eq=False)
class Label:
    form: Form
    written: str  # as a cast gives it
    is_name: bool
    mentions: MentionIds

    @cached_property
    def parts(self) -> Form:
        """The words that tell one name from another."""
        own = (word for word in self.form if word not in TITLES and word != "the")
        return tuple(own) if self.is_name else ()

    @cached_property
    def title(self) -> str:
        """Of a description, its noun: "the doctor" has the title of Dr. Grant."""
        titles = [word for word in self.form if word in TITLES] if self.is_name else self.form[-1:]
        return _SAME_TITLE.get(titles[0], titles[0]) if titles else ""


def find_labels(dialogue: Dialogue) -> tuple[list[Label], Codes]:
    """The most used first; and each mention's label."""
    mentions = dialogue.mentions
    tagged = np.bincount(dialogue.tag[dialogue.tag >= 0], minlength=len(mentions))
    uses: dict[Form, list[int]] = defaultdict(list)
    for i in np.flatnonzero(mentions.kind <= DESCRIPTION).tolist():
        if mentions.kind[i] == NAME or dialogue.told[i]:
            uses[definite(mentions.forms[i])].append(i)
    introduced = defaultdict(list)
    for i in np.flatnonzero(dialogue.told & (mentions.kind == DESCRIPTION)).tolist():
        if mentions.forms[i][0] in ("a", "an"):
            introduced[mentions.forms[i][-1]].append(i)

    labels = []
    for form, ids in ((form, np.array(found)) for form, found in uses.items()):
        person, tags = mentions.person[ids].mean(), tagged[ids].sum()
        if mentions.gender[ids, SEVERAL].mean() > 0.8 and tags < 3:
            continue
        if (mentions.kind[ids] == NAME).mean() > 0.5:
            if person > 0.5 or tags > len(ids) / 10:
                labels.append(Label(form, _spelling(dialogue, ids), True, ids))
        elif form[1:] and len(speaking := ids[tagged[ids] + dialogue.spoken[ids] > 1.5]):
            labels += _descriptions(dialogue, form, ids, speaking, introduced[form[-1]])
    labels.sort(key=lambda label: -len(label.mentions) - 3 * tagged[label.mentions].sum())
    label_of = np.full(len(mentions), -1)
    for index, label in enumerate(labels[:_MOST_LABELS]):
        label_of[label.mentions] = index
    return labels[:_MOST_LABELS], label_of


def _spelling(dialogue: Dialogue, ids: MentionIds) -> str:
    mentions = dialogue.mentions
    written = (mentions.words.written(mentions.first[i], mentions.head[i] + 1) for i in ids[:20])
    plain = Counter(name.title() if name.isupper() else name for name in written)
    first, *rest = plain.most_common(1)[0][0].split(" ")
    form = definite(mentions.forms[ids[0]])
    is_common = rest and (form[0] == "the" or form[0] in PRONOUNS)
    return " ".join([form[0] if is_common else first, *rest])


def _descriptions(
    dialogue: Dialogue, form: Form, ids: MentionIds, tags: MentionIds, introduced: list[int]
) -> list[Label]:
    """ "The man" is a new one in a later chapter that brings in "a man"."""
    chapter, written = dialogue.chapter, _spelling(dialogue, ids)
    if form[0] == "my":
        return [Label(form, written, False, ids)]
    runs = [[chapter[tags[0]]] * 2]
    for tag in tags:
        again = any(i <= tag and chapter[i] > runs[-1][1] for i in introduced)
        runs += [[chapter[tag]] * 2] * again
        runs[-1][1] = chapter[tag]
    labels = []
    for first, last in runs:
        own = ids[(first <= chapter[ids]) & (chapter[ids] <= last)]
        name = written if len(own) == len(ids) else scoped(written, range(first, last + 1))
        labels.append(Label(form, name, False, own))
    return labels
