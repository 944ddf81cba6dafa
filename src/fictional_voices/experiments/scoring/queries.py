"""Score every query against its held-out characters (CC) and quotes (CQ)."""

import zlib
from collections.abc import Callable

import numpy as np
import polars as pl
from pydantic import NonNegativeInt, PositiveInt

from fictional_voices.experiments.scoring.auc import RECALL_AT, auc, retrieval, single_auc
from fictional_voices.experiments.scoring.rivals import standings
from fictional_voices.experiments.scoring.spaces import Space
from fictional_voices.experiments.sets import Sets
from fictional_voices.settings import Section
from fictional_voices.vectors import Rows, Values, Vectors

AUCS = ("cc_auc", "cc_auc_dot", "cc_auc_matched", "cq_auc")
_RANKS = ("mrr", *(f"recall_at_{k}" for k in RECALL_AT))
MEASURES = (*AUCS, *_RANKS, *(f"{name}_dot" for name in _RANKS))
KEYS = ("work", "n", "chapter", "speaker", "role", "quote_ids")
_STANDING = pl.Schema({"rank": float, "rival": str, "margin": float, "misleading_quote": str})


class Scoring(Section):
    matched_quotes: PositiveInt = 20
    matched_draws: PositiveInt = 20
    seed: NonNegativeInt = 0


def score_queries(sets: Sets, space_of: Callable[[str], Space], settings: Scoring) -> pl.DataFrame:
    """One row a query. `space_of` is called once for each work, which is then let go."""
    targets = sets.targets.partition_by("work", as_dict=True)
    scored = [
        _score_work(queries, targets[key], space_of(key[0]), settings)
        for key, queries in sets.queries.partition_by("work", as_dict=True).items()
    ]
    nothing = pl.DataFrame(schema={**_STANDING, **dict.fromkeys(MEASURES, pl.Float64)})
    return pl.concat(scored) if scored else sets.queries.clear().select(KEYS).hstack(nothing)


def _score_work(
    queries: pl.DataFrame, targets: pl.DataFrame, space: Space, settings: Scoring
) -> pl.DataFrame:
    speakers, speaker_of = np.unique(targets["speaker"].to_list(), return_inverse=True)
    rows, chapters = targets["shard_row"].to_numpy(), targets["chapter"].to_numpy()
    own = speakers.searchsorted(queries["speaker"].to_list())
    id_of = dict(targets["shard_row", "quote_id"].rows())
    row_of = {quote: row for row, quote in id_of.items()}
    said = [np.array([row_of[quote] for quote in ids]) for ids in queries["quote_ids"].to_list()]
    pooled = space.pool(said)
    spoken = [np.flatnonzero(speaker_of == s) for s in range(len(speakers))]
    whole = space.pool([rows[lines] for lines in spoken])
    results = {measure: np.full(len(queries), np.nan) for measure in MEASURES}
    placed: dict[int, tuple[float, str, float, str | None]] = {}

    work_seed = zlib.crc32(queries["work"][0].encode())
    splits = queries.with_row_index().group_by("skip_first", "skip_last").agg("index")
    for first, last, asked in splits.iter_rows():
        held_out = (chapters < first) | (chapters > last)
        members = {s: rows[i[held_out[i]]] for s, i in enumerate(spoken) if held_out[i].any()}
        # Most speakers are silent in any one chapter, and keep the vector of all they say.
        vectors, present = whole[list(members)], list(members)
        if cut := [n for n, s in enumerate(present) if len(members[s]) < len(spoken[s])]:
            vectors[cut] = space.pool([members[present[n]] for n in cut])
        among = np.searchsorted(present, own[asked])
        cosines = space.cosine(pooled[asked], vectors)
        found = _against_characters(cosines, space.published(pooled[asked], vectors), among)
        ranked = standings(space, cosines, [said[i] for i in asked], vectors, among)
        for i, (rank, rival, margin, row) in zip(asked, ranked, strict=True):
            placed[i] = rank, str(speakers[present[rival]]), margin, id_of.get(row)
        # Seeded by the split alone, so every encoder and every subset of works draws alike.
        random = np.random.default_rng([settings.seed, work_seed, max(first, 0), last])
        found["cc_auc_matched"] = _matched(
            space, pooled[asked], own[asked], members, settings, random
        )
        for measure, values in found.items():
            results[measure][asked] = values
    skipped = queries["skip_first", "skip_last"].rows()
    asked_of = np.any([(chapters < a) | (chapters > b) for a, b in set(skipped)], axis=0)
    chapters, speaker_of = chapters[asked_of], speaker_of[asked_of]
    for i, scores in enumerate(space.to_quotes(pooled, rows[asked_of])):
        held_out = (chapters < skipped[i][0]) | (chapters > skipped[i][1])
        results["cq_auc"][i] = auc(scores[held_out][None], speaker_of[held_out][None] == own[i])[0]
    standing = pl.DataFrame([placed[i] for i in range(len(queries))], _STANDING, orient="row")
    return queries.select(KEYS).hstack(standing).hstack(pl.DataFrame(results, nan_to_null=True))


def _against_characters(cosines: Vectors, published: Vectors, own: Rows) -> dict[str, Values]:
    found: dict[str, Values] = {}
    for suffix, scores in (("", cosines), ("_dot", published)):
        measures = {"cc_auc": single_auc(scores, own), **retrieval(scores, own)}
        found |= {name + suffix: values for name, values in measures.items()}
    return found


def _matched(
    space: Space,
    queries: Vectors,
    own: Rows,
    members: dict[int, Rows],
    settings: Scoring,
    random: np.random.Generator,
) -> Values:
    """CC with every target cut to one size, so that talking a lot is no clue."""
    size, draws = settings.matched_quotes, settings.matched_draws
    large = [speaker for speaker, rows in members.items() if len(rows) >= size]
    kept = np.isin(own, large)
    result = np.full(len(own), np.nan)
    if len(large) > 1 and kept.any():
        drawn = np.stack([draw(members[speaker], size, draws, random) for speaker in large], 1)
        scores = space.cosine(queries[kept], space.pool_equal(drawn.reshape(-1, size)))
        by_draw = scores.reshape(-1, draws, len(large)).swapaxes(0, 1)
        result[kept] = single_auc(by_draw, np.searchsorted(large, own[kept])).mean(axis=0)
    return result


def draw(rows: Rows, size: int, draws: int, random: np.random.Generator) -> Rows:
    """[draws, size] samples of `rows`, each without replacement."""
    return rows[random.random((draws, len(rows))).argpartition(size - 1, axis=1)[:, :size]]
