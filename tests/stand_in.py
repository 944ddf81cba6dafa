"""An attributor of a few rules, for the tests of all that is around the model."""

import re
from functools import partial
from itertools import groupby

import numpy as np

from fictional_voices.attribution.attributor import Guess, Proposal
from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.fiction.character import Character, alias_map, name_key

NAME = r"(?:(?:Mrs?\.|Miss|Captain)\s+)?[A-Z][a-z]+"
VERB = "said|asked|cried|called"
TAG = re.compile(rf"(?:{VERB})\s+({NAME})|(?!S?[Hh]e )({NAME})\s+(?:{VERB})\b")


def tagged(text):
    return [" ".join((after or before).split()) for after, before in TAG.findall(text)]


class StandIn:
    """A paragraph is a turn. Its speaker is the one it names, or else the last but one."""

    def propose(self, book):
        turns = groupby(quoted_spans(book.text), lambda span: book.text.rfind("\n\n", 0, span[0]))
        cast = [Character(name) for name in dict.fromkeys(tagged(book.text))]
        return Proposal([list(spans) for _, spans in turns], cast)

    def guess(self, book, quotes, cast, known):
        index, names = {p.name: i for i, p in enumerate(cast)}, alias_map(cast)
        speakers, confidence = [], []
        for quote, given in zip(quotes, known, strict=True):
            paragraph = book.text[quote[0][0] :].partition("\n\n")[0]
            named = [index[names[k]] for k in map(name_key, tagged(paragraph)) if k in names]
            speakers.append([*[given][: int(given >= 0)], *named, *speakers[-2:-1], 0][0])
            confidence.append(0.97 if named else 0.42 + 7 * len(confidence) % 40 / 100)
        beliefs = np.eye(len(cast) + 1)[speakers]
        return Guess(beliefs, np.array(confidence), partial(self.guess, book, quotes, cast))


if __name__ == "__main__":  # the command line, for tests that need a process of their own
    from fictional_voices.attribution.shipped.attributor import SHIPPED
    from fictional_voices.cli.app import main

    SHIPPED.propose, SHIPPED.guess = StandIn().propose, StandIn().guess
    main()
