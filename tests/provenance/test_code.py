import pytest

from fictional_voices.provenance.contents import content_digest
from fictional_voices.provenance.imports import imported
from fictional_voices.provenance.syntax import read_syntax

CODE = """
def mean(values, *, least=1):
    total = 0
    for value in values:
        total += value
    return f"{total / max(len(values), least):.2f}", {**{}, None: values[1:]}
"""


def digest(code):
    return read_syntax(code.encode()).digest


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    total = 0", '    """The mean."""\n\n    total = (0)  # so far'),
        ("\ndef", '"""Means."""\nif TYPE_CHECKING:\n    import torch\ndef'),
        ("\n", "\r\n"),
    ],
)
def test_what_cannot_run_changes_nothing(old, new):
    assert digest(CODE.replace(old, new)) == digest(CODE)


def test_every_other_edit_does():
    edits = [
        ("= 0", "= 0.0"),
        ("= 0", "= False"),
        ("= 0", "= None"),
        ("= 0", '= "0"'),
        ("= 0", '= ""'),
        ("+=", "-="),
        ("*, ", ""),
        ("    return", "        return"),
        (".2f", ".3f"),
        ("[1:]", "[:1]"),
        ("**{}", "None: {}"),
        ("len(values), least", "least, len(values)"),
        ("def mean", "def def"),
    ]
    digests = {digest(CODE.replace(old, new)) for old, new in edits} | {digest(CODE)}
    assert len(digests) == len(edits) + 1


def test_imports_are_followed_in_functions_packages_and_circles(tmp_path):
    files = {
        "top.py": "def f():\n    from pack.sub import leaf, NAME",
        "pack/__init__.py": "import os, top",
        "pack/sub/leaf.py": "from ..sibling import x\nfrom . import near",
        "pack/sub/near.py": "from .... import nowhere",
        "pack/sibling.py": "if TYPE_CHECKING:\n    import unused",
        "unused.py": "",
    }
    for name, code in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code)
    found = imported({"top": tmp_path / "top.py"}, lambda name: [tmp_path])
    assert list(found) == ["pack", "pack.sibling", "pack.sub.leaf", "pack.sub.near", "top"]


def test_a_folder_counts_through_links_and_by_its_names(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    (other := tmp_path / "other").mkdir()
    (folder / "link").symlink_to(other)
    (folder / "circle").symlink_to(folder)
    seen = [content_digest(folder)]
    (other / "a").write_text("1")
    seen.append(content_digest(folder))
    (other / "a").rename(other / "b")
    seen.append(content_digest(folder))
    (folder / ".DS_Store").write_text("1")
    assert len(set(seen)) == 3 and content_digest(folder) == seen[-1]
