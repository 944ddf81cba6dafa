"""Get a corpus at its pinned commit, with every file checked against a committed checksum."""

import hashlib
import zipfile
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter, Retry

from fictional_voices.errors import VoicesError
from fictional_voices.settings import Section
from fictional_voices.storage.cache_folder import cache_folder
from fictional_voices.storage.files import write_bytes

# About a minute of waits, or what the server asks for; an unreachable one is given up sooner.
RETRY = Retry(
    total=6,
    connect=2,
    backoff_factor=1,
    status_forcelist=(429, 500, 502, 503, 504),
    retry_after_max=60,
    raise_on_status=False,
)


class CorpusSource(Section):
    url: str
    commit: str
    local: str | None = None


def fetch(source: CorpusSource, checksums: Path, target: Path) -> None:
    """Copy from `source.local` if that folder or zip archive exists; otherwise download."""
    lines = (line.split(maxsplit=1) for line in checksums.read_text("utf-8").splitlines() if line)
    wanted = {name: checksum for checksum, name in lines}
    is_local = source.local and Path(source.local).exists()
    key = f"sources.{target.name}.local"
    files = (
        _local(Path(str(source.local)), wanted, key)
        if is_local
        else _downloaded(source, wanted, key)
    )
    for name, file in files.items():
        write_bytes(target / name, file.read_bytes())


def _is_intact(file: Traversable, checksum: str) -> bool:
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == checksum


def _local(place: Path, wanted: Mapping[str, str], key: str) -> Mapping[str, Traversable]:
    folder: Traversable = zipfile.Path(place) if zipfile.is_zipfile(place) else place
    for name, checksum in wanted.items():
        if not _is_intact(path := folder / name, checksum):
            problem = "does not match its checksum" if path.is_file() else "is missing"
            raise VoicesError(
                f"{path} {problem}. Restore it from the pinned commit (with git's core.autocrlf "
                f"off), or set {key} to null in params.yaml to download the corpus."
            )
    return {name: folder / name for name in wanted}


def _downloaded(source: CorpusSource, wanted: Mapping[str, str], key: str) -> dict[str, Path]:
    """Files are kept in the cache as they arrive, since DVC empties a failed stage's folder."""
    files = {name: cache_folder() / "downloads" / checksum for name, checksum in wanted.items()}
    missing = [name for name in wanted if not _is_intact(files[name], wanted[name])]
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRY))
        for done, name in enumerate(missing, len(wanted) - len(missing)):
            url = f"{source.url.rstrip('/')}/{source.commit}/{name}"
            try:
                write_bytes(files[name], _get(session, url, wanted[name]))
            except ConnectionError as problem:
                raise VoicesError(
                    f"{url} {problem}. {done} of {len(wanted)} files are kept, and the next run "
                    f"goes on from there. Or check out the corpus at commit {source.commit} and "
                    f"name its folder in {key} in params.yaml."
                ) from None
    return files


def _get(session: requests.Session, url: str, checksum: str) -> bytes:
    try:
        answer = session.get(url, timeout=30)
    except requests.RequestException as error:
        raise ConnectionError(
            f"could not be downloaded ({type(error).__name__}): check the connection"
        ) from None
    if answer.status_code == requests.codes.too_many_requests:
        raise ConnectionError("was refused, as the server limits requests (429): try again later")
    if not answer.ok:
        raise ConnectionError(f"was answered with {answer.status_code} {answer.reason}")
    if hashlib.sha256(answer.content).hexdigest() != checksum:
        raise ConnectionError("arrived damaged: it does not match its checksum")
    return answer.content
