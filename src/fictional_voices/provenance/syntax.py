"""What a Python file does and what it imports, whatever its comments, docstrings and layout."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from fictional_voices.provenance.digests import digest


@dataclass(frozen=True)
class Syntax:
    digest: str
    imports: frozenset[str]  # dotted names, with the leading dots of a relative one
    strings: frozenset[str]


@lru_cache(maxsize=1024)
def read_syntax(source: bytes) -> Syntax:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError):  # importing it will say where
        return Syntax(digest(source.hex()), frozenset(), frozenset())
    outline: list[str] = []
    imports, strings = set[str](), set[str]()
    for part in _parts(module):
        outline.append(type(part).__name__ if isinstance(part, ast.AST) else ascii(part))
        match part:
            case ast.Import(names=names):
                imports |= {alias.name for alias in names}
            case ast.ImportFrom(module=parent, names=names, level=level):
                base = "." * level + (f"{parent}." if parent else "")
                imports |= {base + alias.name for alias in names}
            case ast.Constant(value=str(text)):
                strings.add(text)
    return Syntax(digest(outline), frozenset(imports), frozenset(strings))


def _parts(module: ast.Module) -> Iterator[object]:
    """The tree, flattened. Not `ast.dump`, whose text changes with the version of Python."""
    waiting: list[object] = [module]
    while waiting:
        yield (node := waiting.pop())
        for name, value in ast.iter_fields(node) if isinstance(node, ast.AST) else ():
            values = [v for v in (value if isinstance(value, list) else [value]) if _runs(v, node)]
            if values and value is not None:
                waiting += [*values, (name, len(values))]


def _runs(node: object, parent: object) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Pass():
            return False
        case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
            return False
        case ast.Constant(value=""):  # some versions pad an f-string with these
            return not isinstance(parent, ast.JoinedStr)
    return True
