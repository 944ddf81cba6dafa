"""Make `.venv` with this interpreter, or say why the pinned libraries would not install on it.

It runs before anything is installed, and on versions of Python 3 that are too old for the rest.
"""

import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

SUPPORTED = (
    "Python 3.11 to 3.14 on Linux (x86-64 or Arm, glibc 2.28 or later), "
    "macOS 14 or later on Apple silicon, or Windows on x86-64"
)
_IDENTITY = "import os, sys; print(os.path.realpath(sys.base_prefix), sys.version)"


def unsupported() -> "str | None":
    """What this machine has that the pinned libraries have no wheels for."""
    system, machine = platform.system(), platform.machine().lower()
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        return f"Python {platform.python_version()}"
    if system == "Linux" and machine in ("x86_64", "aarch64"):
        library, version = platform.libc_ver()
        fits = library == "glibc" and _numbers(version) >= [2, 28]
        return None if fits else f"Linux with {library or 'no glibc'} {version}".strip()
    if system == "Darwin" and machine == "arm64":
        version = platform.mac_ver()[0]
        return None if _numbers(version) >= [14] else f"macOS {version}"
    if system == "Darwin":
        return "an Intel Mac, or an Intel build of Python"
    return None if (system, machine) == ("Windows", "amd64") else f"{system} on {machine}"


def _numbers(version: str) -> "list[int]":
    return [int(part) for part in version.split(".") if part.isdigit()]


def _ask(python: str, code: str) -> "bytes | None":
    try:
        return subprocess.check_output([python, "-c", code], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None


def main() -> None:
    problem = unsupported()
    if problem:
        sys.exit(
            f"error: fictional-voices needs {SUPPORTED}. This is {problem}. "
            "`make PYTHON=...` takes another interpreter."
        )
    inside = ".venv/Scripts/python.exe" if os.name == "nt" else ".venv/bin/python"
    if any(Path(".venv").glob("*")) and not Path(".venv/pyvenv.cfg").exists():
        sys.exit("error: .venv is not a virtual environment: move it away, and run this again.")
    # One that lacks pip was left half made.
    if _ask(inside, "import pip; " + _IDENTITY) != _ask(sys.executable, _IDENTITY):
        venv.create(".venv", clear=True, symlinks=os.name != "nt", with_pip=True)


if __name__ == "__main__":
    main()
