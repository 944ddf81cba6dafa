"""What each stage runs on that DVC cannot see for itself: code, and files named in parameters.

Every other stage depends on its own small file of these, and so runs again exactly when
something that it uses has changed.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path

from fictional_voices.pipeline import paths
from fictional_voices.pipeline.params import Params
from fictional_voices.pipeline.stage_code import PER_ENCODER, fingerprint_file, stage_code
from fictional_voices.provenance.contents import content_digest, files_in
from fictional_voices.provenance.imports import PACKAGE
from fictional_voices.reading.search import read_beside
from fictional_voices.storage.files import write_bytes

ALWAYS_CHANGED = re.compile(rb"(?<=always_changed: )(true|false)(?= # set by this stage)")


class Fingerprints:
    def __init__(self, params: Params, package: Path = PACKAGE) -> None:
        self._params = params
        self._outputs = [*paths.OUTPUTS, *(paths.DATA / name for name in params.run.fetch)]
        self.named: list[Path] = []  # by the parameters
        self.files: dict[Path, bytes] = {}
        stages = {file.stem for file in (package / "stages").glob("[a-z]*.py")} - {"fingerprint"}
        for stage in sorted(stages - {*PER_ENCODER}):
            inputs = self._digests(self._corpus_files() if stage == "normalise" else [])
            self._add(fingerprint_file(stage), stage_code(stage, package=package), inputs)
        for name in params.run.encoders:
            settings = params.encoders[name]
            try:
                with redirect_stdout(sys.stderr):  # a user's class may print
                    inputs = self._digests(settings.inputs())
            except Exception:  # its own stage will say why, and the other encoders can go on
                inputs = ["unusable"]
            for stage in PER_ENCODER:
                code = stage_code(stage, settings, package)
                self._add(fingerprint_file(stage, name), code, inputs)

    def write(self) -> None:
        for file in set(files_in(paths.FINGERPRINTS)) - self.files.keys():
            file.unlink()
        for file, content in self.files.items():
            write_bytes(file, content)
        pipeline = paths.PIPELINE.read_bytes()
        wanted = ALWAYS_CHANGED.sub(b"true" if self.unwatched() else b"false", pipeline)
        if wanted != pipeline:
            write_bytes(paths.PIPELINE, wanted)

    def unwatched(self) -> list[Path]:
        """Outside `custom/`, or behind a link. These are looked at anew on every run."""
        watched = (Path.cwd() / paths.CUSTOM, PACKAGE)
        return [
            path
            for path in self._sources(self.named)
            if not all(
                any(map(f.resolve().is_relative_to, watched)) for f in [path, *files_in(path)]
            )
        ]

    def _add(self, file: Path, code: str, inputs: list[str]) -> None:
        self.files[file] = json.dumps({"code": code, "inputs": inputs}).encode()

    def _corpus_files(self) -> list[Path]:
        corpus = self._params.corpus
        aliases = [Path(corpus.aliases)] if corpus.aliases else []
        return aliases + read_beside(Path(corpus.path))

    def _digests(self, named: list[Path]) -> list[str]:
        self.named += named
        return [content_digest(path) for path in self._sources(named)]

    def _sources(self, named: Iterable[Path]) -> Iterator[Path]:
        """Less what the stages write, which DVC follows itself."""
        for path in named:
            outputs = [output.resolve() for output in self._outputs]
            if any(map(path.resolve().is_relative_to, outputs)):
                continue
            if path.is_dir() and any(output.is_relative_to(path.resolve()) for output in outputs):
                yield from self._sources(sorted(path.iterdir()))
            else:
                yield path
