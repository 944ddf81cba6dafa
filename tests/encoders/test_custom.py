"""A user's class never keeps its vectors once anything that it is made from has changed."""

import sys
from pathlib import Path

import pytest

from fictional_voices import VoicesError
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.custom.encoder import PythonClass

CLASS = """
import glob, importlib, sys
from pathlib import Path
import polars as pl
{top}

def compiled(path):
    return pl.scan_csv(str(path), has_header=False).collect().item()

class Own:
    def __init__(self, **options):
        self.options = options
        {constructor}

    def encode(self, texts):
        options = self.options
        print("encoded")
        return [[{value}] for _ in texts]
"""


@pytest.fixture(autouse=True)
def in_a_study(tmp_path, monkeypatch):
    (tmp_path / "study").mkdir()
    monkeypatch.chdir(tmp_path / "study")
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def own(value, top="", constructor="", file="custom/own.py", target=None, **options):
    write(file, CLASS.format(top=top, constructor=constructor, value=value))
    return PythonClass(target=target or f"{file}:Own", options=options)


def vector(settings):
    return encode_cached(settings.build(), ["a"]).vectors.item()


CASES = {
    "a folder": ("lists/a/n", {"value": "compiled(options['f'] + '/a/n')", "f": "lists"}),
    "one in the home folder": (
        "../lists/n",
        {"value": "compiled(Path(options['f']).expanduser() / 'n')", "f": "~/lists"},
    ),
    "one of two files of one name": (
        "a/n",
        {"value": "compiled(options['x']) + compiled(options['y'])", "x": "a/n", "y": "b/n"},
    ),
    "a nested option": ("a/n", {"value": "compiled(options['x'][0]['y'])", "x": [{"y": "a/n"}]}),
    "a pattern": ("a/n", {"value": "compiled(*glob.glob(options['x']))", "x": "a/*"}),
    "a file beside the class": ("custom/lists/n", {"value": "compiled('custom/lists/n')"}),
    "a hidden file": ("a/.n", {"value": "compiled(options['f'] + '/.n')", "f": "a"}),
    "a table that the code names": ("n.csv", {"value": "compiled('n.csv')"}),
    "a folder that the code names": ("a/b/n", {"value": "compiled(Path('a/b') / 'n')"}),
    "a file that the constructor opens": (
        "n",
        {"constructor": "self.n = int(open('n', 'r+').read())", "value": "self.n"},
    ),
    "a folder that the constructor lists": (
        "a/n",
        {"constructor": "self.n = compiled(*Path('a').iterdir())", "value": "self.n"},
    ),
    "a subpackage": ("custom/pack/sub/n.py", {"top": "from pack.sub import n", "value": "n.N"}),
    "one of a class outside the study": (
        "../code/pack/sub/n.py",
        {"top": "from pack.sub import n", "value": "n.N", "file": "../code/own.py"},
    ),
    "a module on a path of its own": (
        "lib/n.py",
        {"top": "sys.path.insert(0, 'lib'); import n", "value": "n.N"},
    ),
    "a module imported by its name": (
        "lib/n.py",
        {"top": "n = importlib.import_module('lib.n')", "value": "n.N"},
    ),
    "a module imported while encoding": (
        "lib/n.py",
        {"top": "def late():\n    from lib.n import N\n    return N", "value": "late()"},
    ),
    "a relative import": (
        "custom/n.py",
        {"top": "from . import n", "value": "n.N", "target": "custom.own:Own"},
    ),
}


@pytest.mark.parametrize(("changed", "how"), CASES.values(), ids=CASES)
def test_a_change_to(changed, how, capsys):
    write("b/n", "0")
    settings, found = own(**how), []
    for number in (1, 2, 2):  # edits of one size, within one second
        write(changed, f"N = {number}" if changed.endswith(".py") else str(number))
        found.append(vector(settings))
    assert found == [1, 2, 2]
    assert capsys.readouterr().out.count("encoded") == 2


def test_its_own_code_counts_but_not_its_comments(capsys):
    assert [vector(own(1)), vector(own(2)), vector(own(2, top="# Two, now."))] == [1, 2, 2]
    assert capsys.readouterr().out.count("encoded") == 2


def test_two_classes_keep_their_own_helpers_of_one_name():
    path, encoders = list(sys.path), []
    for number in (1, 2):
        write(f"custom/{number}/helpers.py", f"N = {number}")
        late = "importlib.import_module('helpers').N"
        encoders.append(own(late, top="import helpers", file=f"custom/{number}/own.py").build())
    assert [encoder.encode(["a"]).item() for encoder in encoders] == [1, 2]
    assert sys.path == path and "helpers" not in sys.modules


def test_a_file_that_nothing_names_is_refused_unless_the_class_wrote_it():
    write("n", "1")
    with pytest.raises(VoicesError, match=r"opens .*n in encode.*Name it in `options`"):
        vector(own("int(open('n').read())"))
    assert vector(own("Path('log').write_text('7') * int(open('log').read())")) == 7


def test_an_option_that_only_looks_like_a_path_names_nothing():
    inputs = own(1, dot=".", slash="/", up="..", pattern="[a-z]*", long="x" * 999).inputs()
    assert inputs == [Path("custom").resolve(), Path("custom/own.py").resolve()]
