"""What each stage runs on that DVC cannot see for itself: code, and files named in parameters.

Every other stage depends on its own small file of these, and so runs again exactly when
something that it uses has changed.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.params import Params
from fictional_voices.pipeline.stage_code import (
    PER_ENCODER,
    WITH_INPUTS,
    fingerprint,
    fingerprint_file,
)
from fictional_voices.provenance.contents import content_digest, files_in
from fictional_voices.provenance.imports import PACKAGE
from fictional_voices.reading.search import read_beside
from fictional_voices.storage.files import write_bytes

ALWAYS_CHANGED = re.compile(rb"(?<=always_changed: )(true|false)(?= # set by this stage)")
_OTHER_STAGES = (paths.ENCODERS, paths.SETS, paths.VECTORS, paths.SCORES)


class Fingerprints:
    def __init__(self, params: Params, package: Path = PACKAGE) -> None:
        self._params, self._package = params, package
        fetched = (paths.DATA / name for name in params.run.fetch)
        self._outputs = [path.resolve() for path in (*paths.OUTPUTS, *fetched)]
        self._inputs: list[Path] = []
        self.unusable: dict[str, str] = {}  # why, by encoder

    def of_all(self) -> dict[Path, bytes]:
        stages = {file.stem for file in (self._package / "stages").glob("[a-z]*.py")}
        files = {
            fingerprint_file(stage): fingerprint(stage, package=self._package)
            for stage in sorted(stages - {"fingerprint", *WITH_INPUTS})
        } | self.of_corpus()
        for name in self._params.run.encoders:
            files |= self.of_encoder(name)
        return files

    def of_corpus(self) -> dict[Path, bytes]:
        corpus = self._params.corpus
        aliases = [Path(corpus.aliases)] if corpus.aliases else []
        inputs = self._digests(aliases + read_beside(Path(corpus.path)))
        return {fingerprint_file("normalise"): fingerprint("normalise", (), inputs, self._package)}

    def of_encoder(self, name: str) -> dict[Path, bytes]:
        settings = self._params.encoders[name]
        try:
            with redirect_stdout(sys.stderr):  # a user's class may print
                named = settings.inputs()
        except Exception as error:  # its own stage will fail, and the other encoders can go on
            named, self.unusable[name] = [], str(error)
        self._refuse_other_stages_files(name, named)
        family, inputs = [type(settings).__module__], self._digests(named)
        return {
            fingerprint_file(stage, name): fingerprint(stage, family, inputs, self._package)
            for stage in PER_ENCODER
        }

    def write(self) -> None:
        files = self.of_all()
        for file in set(files_in(paths.FINGERPRINTS)) - files.keys():
            file.unlink()
        for file, content in files.items():
            write_bytes(file, content)
        pipeline = paths.PIPELINE.read_bytes()
        wanted = ALWAYS_CHANGED.sub(b"false" if self._all_watched() else b"true", pipeline)
        if wanted != pipeline:
            write_bytes(paths.PIPELINE, wanted)

    def _all_watched(self) -> bool:
        """DVC sees `custom/`, but not through a link to elsewhere."""
        watched = (Path.cwd() / paths.CUSTOM, PACKAGE)
        files = (file.resolve() for path in self._inputs for file in (path, *files_in(path)))
        return all(any(map(file.is_relative_to, watched)) for file in files)

    def _refuse_other_stages_files(self, name: str, named: Iterable[Path]) -> None:
        # A study of format 1 names the fold weights that its own `train` stage writes.
        trained = [paths.ENCODERS / name] if name in self._params.run.train else []
        for path in named:
            if _is_in(path, _OTHER_STAGES) and not _is_in(path, trained):
                raise VoicesError(
                    f"encoders.{name} reads {path}, which none of its own stages writes, so a "
                    "change would go unseen. Copy it to custom/ and name it there."
                )

    def _digests(self, named: list[Path]) -> list[str]:
        sources = list(self._sources(named))
        self._inputs += sources
        return [content_digest(path) for path in sources]

    def _sources(self, named: Iterable[Path]) -> Iterator[Path]:
        """Less what the stages write."""
        for path in (path for path in named if not _is_in(path, self._outputs)):
            if path.is_dir() and any(_is_in(output, [path]) for output in self._outputs):
                yield from self._sources(sorted(path.iterdir()))
            else:
                yield path


def _is_in(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)
