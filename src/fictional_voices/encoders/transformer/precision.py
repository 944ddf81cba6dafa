"""`precision: auto`: the fastest precision in which this model gives its float32 vectors."""

from fictional_voices.core.errors import VoicesError
from fictional_voices.core.vectors import unit
from fictional_voices.encoders.transformer.hardware import Hardware
from fictional_voices.encoders.transformer.network import Network
from fictional_voices.encoders.transformer.packed import can_pack
from fictional_voices.encoders.transformer.runner import Runner

LEAST_COSINE = 0.998  # the mean over the probes

# Short, since a long quote averages its rounding away; cut to one length, to be one batch.
_PROBE_TOKENS = 10
_PROBES = [
    "I am sure I never said anything of the kind, sir.",
    "Where have you put the lamp? It was here at noon!",
    "Oh, dear me! What will become of us all now?",
    "You may tell him that the debt is paid, and welcome.",
    "Nay, lad, 'tis a cold night to be out on the moor.",
    "Three hundred a year, and the house in town besides.",
    "Hush--somebody is coming up the back stairs again.",
    "Well, well; we shall see what the morning brings us.",
]


def fastest_runner(network: Network, choices: list[Hardware]) -> Runner:
    """The last of the choices is taken on trust."""
    usable = [choice for choice in choices if not choice.int8 or can_pack(network)]
    if not usable:
        raise VoicesError("int8 is for BERT, RoBERTa and MPNet models: set precision to auto")
    *doubtful, trusted = usable
    if doubtful:
        probes = network.tokenize(_PROBES, _PROBE_TOKENS)
        exact = unit(Runner(network, trusted, pack=False).run(probes))
        for choice in doubtful:
            runner = Runner(network, choice)
            if (unit(runner.run(probes)) * exact).sum(axis=1).mean() >= LEAST_COSINE:
                return runner
    return Runner(network, trusted)
