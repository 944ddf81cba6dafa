"""A line of requirements.txt that installs the very version which is running."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from fictional_voices.pipeline.git import git
from fictional_voices.pipeline.pin import OWN_CODE
from fictional_voices.provenance.release import DISTRIBUTION, release


def requirement() -> str:
    """From pip's own record of where the package came from (PEP 610)."""
    installed = distribution(DISTRIBUTION)
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if not origin:
        return f"{DISTRIBUTION}=={installed.version}"
    url, fragments = _without_secrets(origin["url"]), []
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    elif "dir_info" in origin:
        url = _commit_of_folder(Path(url2pathname(urlsplit(url).path))) or url
    elif checksum := origin.get("archive_info", {}).get("hashes", {}).get("sha256"):
        fragments.append(f"sha256={checksum}")
    url = url.replace("+file:///", "+file://localhost/")  # pip before 24.1 wants a host
    if "subdirectory" in origin:
        fragments.append(f"subdirectory={origin['subdirectory']}")
    return f"{DISTRIBUTION} @ {url}{'#' * bool(fragments)}{'&'.join(fragments)}"


def caveat(line: str) -> str | None:
    """Why others may not be able to install it."""
    if "file://" not in line:
        return None
    is_folder = "git+" not in line and ".whl" not in line and ".tar.gz" not in line
    what = "a folder whose code is in no commit" if is_folder else "a path"
    return (
        f"requirements.txt names {what} on this machine, which a coauthor or GitHub cannot "
        "install from. Before you share the study, install from a git URL and run `voices upgrade`."
    )


def _commit_of_folder(folder: Path) -> str | None:
    """A clone's commit, if that is the running code; at its remote, if it has been pushed."""
    if not (folder / ".git").exists() or release(folder / OWN_CODE) != release():
        return None
    commit = git("rev-parse", "HEAD", folder=folder)
    if not commit or git("status", "--porcelain", "src", "pyproject.toml", folder=folder) != "":
        return None
    remote = git("remote", "get-url", "origin", folder=folder) or ""
    remote = re.sub(r"^([\w.-]+@[\w.-]+):/?", r"ssh://\1/", remote)  # git@host:path
    pushed = git("branch", "--remotes", "--contains", commit, "origin/*", folder=folder)
    url = _without_secrets(remote) if pushed and "://" in remote else folder.as_uri()
    return f"git+{url}@{commit}"


def _without_secrets(url: str) -> str:
    """A token in a URL must not reach a file that is committed. An SSH user's name is none."""
    return re.sub(r"^(https?://)[^/]*@", r"\1", url)
