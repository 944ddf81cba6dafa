"""Numbers as headings write them: 4, IV, Four, the Fourth."""

import re
from itertools import pairwise

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {
    **{word: n for words in (_UNITS, _ORDINALS) for n, word in enumerate(words, 1)},
    **{word: 10 * n for n, word in enumerate(_TENS, 2)},
    **{word[:-1] + "ieth": 10 * n for n, word in enumerate(_TENS, 2)},
    "last": 0,
}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_SPELT = rf"(?:(?:{'|'.join(_TENS)})[- ])?(?:{_WORD})"
NUMBER = rf"(?P<number>\d{{1,4}}|(?i:[ivxlcdm]{{1,15}}|{_SPELT}))(?:\b|(?<=\d)(?=[A-Z][a-z]))"


def number_value(number: str) -> int:
    number = number.lower()
    if number.isdecimal():
        return int(number)
    words = re.split("[- ]", number)
    if words[0] in _WORDS:
        return sum(_WORDS[word] for word in words)
    digits = [_ROMAN.get(letter, 1) for letter in number]
    return sum(-a if a < b else a for a, b in pairwise([*digits, 0]))
