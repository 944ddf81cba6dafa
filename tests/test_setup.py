"""Setting up on other people's machines: the Makefile and `.ci/run`, with stand-in programs."""

import platform
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

SCRIPT = ROOT / "scripts/make_venv.py"
unix = pytest.mark.skipif(not shutil.which("make"), reason="needs make and a Unix shell")


@pytest.mark.parametrize(
    ("python", "system", "machine", "version", "refused"),
    [
        ((3, 11), "Linux", "x86_64", "2.28", False),
        ((3, 14), "Linux", "aarch64", "2.39", False),
        ((3, 12), "Darwin", "arm64", "14.0", False),
        ((3, 13), "Windows", "AMD64", "", False),
        ((3, 10), "Linux", "x86_64", "2.36", True),
        ((3, 15), "Linux", "x86_64", "2.36", True),
        ((3, 11), "Linux", "x86_64", "2.17", True),
        ((3, 11), "Linux", "x86_64", "", True),
        ((3, 11), "Darwin", "x86_64", "15.1", True),
        ((3, 11), "Darwin", "arm64", "13.6", True),
        ((3, 12), "Windows", "ARM64", "", True),
    ],
)
def test_which_machines_are_refused(monkeypatch, python, system, machine, version, refused):
    unsupported = runpy.run_path(str(SCRIPT))["unsupported"]
    facts = {"system": system, "machine": machine, "mac_ver": (version,)}
    facts["libc_ver"] = ("glibc" if version else "", version)
    with monkeypatch.context() as patch:
        for name, value in facts.items():
            patch.setattr(platform, name, lambda value=value: value)
        patch.setattr(sys, "version_info", python)
        assert bool(unsupported()) == refused


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@unix
def test_an_interpreter_that_is_asked_for_replaces_another_and_only_another(tmp_path, monkeypatch):
    for name in ("MAKEFLAGS", "PYTHON"):
        monkeypatch.delenv(name, raising=False)
    shutil.copy(ROOT / "Makefile", tmp_path)
    shutil.copytree(SCRIPT.parent, tmp_path / "scripts")
    program(tmp_path / ".venv/bin/python", "echo another interpreter")
    program(tmp_path / ".venv/bin/pip", "")
    refused = subprocess.run(["make", ".venv/pyvenv.cfg"], cwd=tmp_path, capture_output=True)
    assert b"not a virtual environment" in refused.stderr
    (tmp_path / ".venv/pyvenv.cfg").touch()

    def survives(*options):
        (tmp_path / ".venv/installed").touch()
        subprocess.run(["make", ".venv/pyvenv.cfg", *options], cwd=tmp_path, check=True)
        return (tmp_path / ".venv/installed").exists()

    assert survives()
    assert not survives(f"PYTHON={sys.executable}")
    assert survives(f"PYTHON={sys.executable}")
    for part in list(tmp_path.glob(".venv/**/pip")):  # as when it was made without ensurepip
        part.rename(part.with_name("gone"))
    assert not survives() and (tmp_path / ".venv/bin/pip").exists()


@unix
@pytest.mark.parametrize(
    ("user", "sudo", "installs"), [(0, False, True), (1000, True, True), (1000, False, False)]
)
def test_ci_installs_a_browser_only_if_it_may(tmp_path, user, sudo, installs):
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    programs = tmp_path / "bin"
    program(programs / "id", f"echo {user}")
    program(programs / "sudo", 'shift; ROOT=1 "$@"' if sudo else "exit 1")
    program(programs / "apt-get", f'[ {user} = 0 ] || [ "$ROOT" ] || exit 100; echo apt-get "$@"')
    program(programs / "make", "exit 42")  # far enough
    for name in ("dirname", "sh", "true"):
        (programs / name).symlink_to(shutil.which(name))
    command, env = [shutil.which("bash"), tmp_path / ".ci/run"], {"PATH": str(programs)}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 42
    assert ("chromium" if installs else "will be skipped") in done.stdout
