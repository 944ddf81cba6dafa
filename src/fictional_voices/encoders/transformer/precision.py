"""`precision: auto`: the fastest precision in which this model gives its float32 vectors."""

from fictional_voices.core.errors import VoicesError
from fictional_voices.core.vectors import unit
from fictional_voices.encoders.transformer.hardware import Hardware
from fictional_voices.encoders.transformer.network import Network
from fictional_voices.encoders.transformer.packed import can_pack
from fictional_voices.encoders.transformer.runner import Runner
from fictional_voices.encoders.transformer.samples import PROBE_TOKENS, PROBES

LEAST_COSINE = 0.998  # the mean over the probes


def fastest_runner(network: Network, choices: list[Hardware]) -> Runner:
    """The last of the choices is taken on trust."""
    usable = [choice for choice in choices if not choice.int8 or can_pack(network)]
    if not usable:
        raise VoicesError("int8 is for BERT, RoBERTa and MPNet models: set precision to auto")
    *doubtful, trusted = usable
    if doubtful:
        probes = network.tokenize(PROBES, PROBE_TOKENS)
        exact = unit(Runner(network, trusted, pack=False).run(probes))
        for choice in doubtful:
            runner = Runner(network, choice)
            if (unit(runner.run(probes)) * exact).sum(axis=1).mean() >= LEAST_COSINE:
                return runner
    return Runner(network, trusted)
