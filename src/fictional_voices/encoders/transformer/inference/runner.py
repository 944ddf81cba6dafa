"""Run a transformer over quotes: no padding, and each distinct quote once."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from threading import Barrier
from typing import Any

import numpy as np
import torch

from fictional_voices.encoders.base import Progress, unreported
from fictional_voices.encoders.transformer.inference.hardware import Hardware
from fictional_voices.encoders.transformer.inference.network import Network, Pool, TokenIds
from fictional_voices.encoders.transformer.inference.packed import PackedModel, can_pack
from fictional_voices.encoders.transformer.inference.samples import CALIBRATION, CALIBRATION_TOKENS
from fictional_voices.encoders.transformer.inference.unpacked import UnpackedModel
from fictional_voices.errors import VoicesError
from fictional_voices.vectors import Vectors


class Runner:
    def __init__(self, network: Network, hardware: Hardware, pack: bool = True) -> None:
        build = PackedModel if pack and can_pack(network) else UnpackedModel
        self.hardware, self._model = hardware, build(network, hardware)
        self._pool, self._batch_tokens = network.pool, hardware.batch_tokens
        if hardware.int8:  # its layers fit themselves to their first batch
            self._run_batch(self._pool, network.tokenize(CALIBRATION, CALIBRATION_TOKENS))

    def run(self, quotes: list[TokenIds], progress: Progress = unreported) -> Vectors:
        distinct = sorted(set(quotes), key=lambda tokens: (-len(tokens), tokens))
        lengths, done, pooled = np.cumsum([len(tokens) for tokens in distinct]), 0, []
        with _mapping(batch_a_core=self.hardware.int8) as each:
            for vectors in each(partial(self._run_batch, self._pool), self._batches(distinct)):
                pooled.append(vectors)
                done += len(vectors)
                progress(lengths[done - 1] / lengths[-1])
        row = {tokens: i for i, tokens in enumerate(distinct)}
        return np.concatenate(pooled)[[row[tokens] for tokens in quotes]]

    def token_states(self, texts: list[TokenIds]) -> list[Vectors]:
        """[tokens, width] for each text, unpooled."""
        run = partial(self._run_batch, lambda states: states.flatten(0, 1))
        with _mapping(batch_a_core=self.hardware.int8) as each:
            states = np.concatenate(list(each(run, self._batches(texts))))
        return np.split(states, np.cumsum([len(tokens) for tokens in texts[:-1]], dtype=int))

    def _batches(self, quotes: list[TokenIds]) -> Iterator[list[TokenIds]]:
        batch: list[TokenIds] = []
        size = 0
        for tokens in quotes:
            if batch and size + len(tokens) > self._batch_tokens:
                yield batch
                batch, size = [], 0
            batch.append(tokens)
            size += len(tokens)
        yield batch

    @torch.inference_mode()
    def _run_batch(self, pool: Pool, batch: list[TokenIds]) -> Vectors:
        device = self.hardware.device
        try:
            groups = [torch.tensor(list(same), device=device) for _, same in groupby(batch, len)]
            # A caller's autocast would change the precision.
            with torch.autocast(self.hardware.kind, enabled=False):
                return torch.cat([*map(pool, self._model(groups))]).float().cpu().numpy()
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise VoicesError("the GPU has no room for even one quote") from None
        # Outside the handler, whose traceback would keep the failed batch's memory.
        self._batch_tokens = sum(map(len, batch)) // 2
        return np.concatenate([self._run_batch(pool, less) for less in self._batches(batch)])


@contextmanager
def _mapping(batch_a_core: bool) -> Iterator[Callable[..., Iterator[Any]]]:
    """`map`, either one batch at a time on all of torch's threads, or one on each."""
    if not batch_a_core:
        yield map
        return
    cores = torch.get_num_threads()
    pool, all_started = ThreadPoolExecutor(cores), Barrier(cores)

    def take_one_core(_: int) -> None:
        torch.get_num_threads()  # a thread's first use of torch resets it to the default
        torch.set_num_threads(1)
        all_started.wait()

    try:
        list(pool.map(take_one_core, range(cores)))
        torch.set_num_threads(cores)  # the workers also changed the default for new threads
        yield pool.map
    finally:
        all_started.abort()
        pool.shutdown(cancel_futures=True)
