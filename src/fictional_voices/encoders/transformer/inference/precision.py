"""`precision: auto`: the fastest precision in which this model gives its float32 vectors."""

import numpy as np

from fictional_voices.encoders.transformer.inference.hardware import Hardware
from fictional_voices.encoders.transformer.inference.network import Network
from fictional_voices.encoders.transformer.inference.packed import can_pack, free_originals
from fictional_voices.encoders.transformer.inference.runner import Runner
from fictional_voices.encoders.transformer.inference.samples import PROBE_TOKENS, PROBES
from fictional_voices.errors import VoicesError
from fictional_voices.vectors import Vectors, unit

LEAST_COSINE = 0.998


def fastest_runner(network: Network, choices: list[Hardware]) -> Runner:
    """The last of the choices is taken on trust. No other runner can then be made of `network`."""
    usable = [choice for choice in choices if not choice.int8 or can_pack(network)]
    if not usable:
        raise VoicesError("int8 is for BERT, RoBERTa and MPNet models: set precision to auto")
    runner = _first_faithful(network, *usable)
    free_originals(network)
    return runner


def _first_faithful(network: Network, *choices: Hardware) -> Runner:
    *doubtful, trusted = choices
    if doubtful:
        probes = network.tokenize(PROBES, PROBE_TOKENS)
        exact = Runner(network, trusted, pack=False).run(probes)
        for choice in doubtful:
            runner = Runner(network, choice)
            if agreement(runner.run(probes), exact) >= LEAST_COSINE:
                return runner
    return Runner(network, trusted)


def agreement(found: Vectors, exact: Vectors) -> float:
    """Mean cosine about the centre: some models point all their vectors nearly one way."""
    found, exact = (unit(v - v.mean(axis=0)) for v in (unit(found), unit(exact)))
    return float(np.mean((found * exact).sum(axis=1)))
