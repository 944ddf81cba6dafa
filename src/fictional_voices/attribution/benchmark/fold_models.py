"""Train a model for each fold, and the one that ships."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fictional_voices.attribution.benchmark.annotated import (
    FOLDS,
    NEWER,
    example,
    read_annotated,
    training_works,
)
from fictional_voices.attribution.benchmark.workers import in_parallel
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.attribution.speakers.settings import Training
from fictional_voices.attribution.speakers.train import Example, train_speakers


def _examples(corpus: Path, works: list[str]) -> dict[str, Example]:
    examples = in_parallel(example, ((novel,) for novel in read_annotated(corpus, works).values()))
    return dict(zip(works, examples, strict=True))


# Models pass between processes as files: tensors would need shared memory.
def _train(books: list[Example], epochs: int, seed: int, path: Path) -> None:
    train_speakers(books, epochs, seed).write(path)


def train_folds(corpus: Path, settings: Training, folder: Path) -> None:
    examples = _examples(corpus, training_works(NEWER))
    books = {fold: [examples[work] for work in training_works(fold)] for fold in FOLDS}
    in_parallel(
        _train,
        ((books[f], settings.epochs, settings.seed, folder / f"{f}.safetensors") for f in FOLDS),
    )


def train_on_everything(corpus: Path, settings: Training, networks: int) -> SpeakerModel:
    """The model for other people's books. It is never scored on PDNC."""
    books = list(_examples(corpus, [work for works in FOLDS.values() for work in works]).values())
    with TemporaryDirectory() as folder:
        paths = [Path(folder) / str(n) for n in range(networks)]
        in_parallel(
            _train, ((books, settings.epochs, settings.seed + n, p) for n, p in enumerate(paths))
        )
        models = list(map(SpeakerModel.read, paths))
    return SpeakerModel(models[0].vocabulary, [model.networks[0] for model in models])
