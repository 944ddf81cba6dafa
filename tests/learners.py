"""Encoders that learn, for the tests of training."""

import zlib

import numpy as np


class Memoriser:
    """Knows the speaker of every line that it was shown, and guesses at any other."""

    def __init__(self):
        self.speakers = {}

    def fit(self, quotes):
        self.speakers |= dict(quotes["text", "speaker"].rows())

    def encode(self, texts):
        seeds = [zlib.crc32(self.speakers.get(text, text).encode()) for text in texts]
        return [np.random.default_rng(seed).normal(size=32) for seed in seeds]


class Vocabulary:
    """Counts the words that it was shown."""

    def fit(self, quotes):
        self.words = sorted({word for text in quotes["text"] for word in text.split()[:-1]})

    def encode(self, texts):
        counts = np.array([[text.split().count(word) for word in self.words] for text in texts])
        return counts - counts.mean(axis=0)
