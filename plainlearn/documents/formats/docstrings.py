"""What Sphinx's autodoc would take from Python files. They are parsed, and never imported or run."""

import ast
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache

from plainlearn.documents.files import SourceFiles
from plainlearn.workspace.errors import LearnError

Defined = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_MOST_FILES = 2000


def documented(kind: str, path: str, options: Mapping[str, str], files: SourceFiles) -> str | None:
    """As reStructuredText, or None if the code is not in the source's folder."""
    steps = path.partition("(")[0].strip().split(".")
    if kind == "module":
        endings = ("/".join(steps) + ending for ending in (".py", "/__init__.py"))
        name = next((name for ending in endings for name in files.names if f"/{name}".endswith(f"/{ending}")), None)
        module = _parsed(files, name) if name else None
        return "\n\n".join([ast.get_docstring(module) or "", *_members(module, options)]) if module else None
    found = _index(files).get(".".join(steps[-2:])) or _index(files).get(steps[-1])
    if not found:
        return None
    # Of several with one name, the one in the package that the path names.
    node = max(found, key=lambda each: len(set(each[0].removesuffix(".py").split("/")) & set(steps)))[1]
    return _described(node, path.strip(), options)


@lru_cache(maxsize=1)
def _index(files: SourceFiles) -> dict[str, list[tuple[str, Defined]]]:
    index: dict[str, list[tuple[str, Defined]]] = {}
    names = [name for name in files.names if name.endswith(".py") and "test" not in name and "example" not in name]
    for name in names[:_MOST_FILES]:
        for key, node in _definitions(_parsed(files, name)).items():
            inner = _definitions(node) if isinstance(node, ast.ClassDef) else {}
            for path, each in {key: node, **{f"{key}.{member}": value for member, value in inner.items()}}.items():
                index.setdefault(path, []).append((name, each))
    return index


def _parsed(files: SourceFiles, name: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(files.text(name))
    except (SyntaxError, ValueError, MemoryError, LearnError):
        return None


def _definitions(holder: ast.Module | ast.ClassDef | None) -> dict[str, Defined]:
    return {n.name: n for n in (holder.body if holder else ()) if isinstance(n, Defined) and ast.get_docstring(n)}


def _members(holder: ast.Module | ast.ClassDef, options: Mapping[str, str]) -> Iterator[str]:
    wanted = options.get("members", "").replace(",", " ").split()
    for name, node in _definitions(holder).items() if "members" in options else ():
        if name in wanted or not (wanted or name.startswith("_")):
            yield _described(node, name, {})


def _described(node: Defined, name: str, options: Mapping[str, str]) -> str:
    parts = [ast.get_docstring(node) or ""]
    if isinstance(node, ast.ClassDef):
        parts += _members(node, options)
    elif "(" not in name:
        named = [each.arg for each in (*node.args.args, *node.args.kwonlyargs) if each.arg not in ("self", "cls")]
        name += f"({', '.join(named)})"
    return f".. describe:: {name}\n\n   " + "\n\n".join(parts).replace("\n", "\n   ")
