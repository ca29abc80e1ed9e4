"""A hash of the code that a function can reach, by which the rules and the commands' caches know what is stale.

The Snakefile imports this, so it reads code and never runs it.
"""

import ast
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from mentionvec.core.bundled import PACKAGE

# They change no result, and every stage uses them.
_PLUMBING = (
    "io.store",
    "io.checksums",
    "io.code_memo",
    "core.code_hashes",
    "core.errors",
    "core.progress",
    "core.parallel",
    "core.devices",
    "core.version",
    "core.processor",
    "core.memory",
    "core.plugin_hashes",
)
_DATA_SUFFIXES = (".txt", ".html")
_COMPILED_SUFFIX = ".kernel.so"  # such a file stands for the C sources beside it
_Name = tuple[str, str]  # a module within the package, and a name in it
_EVERYTHING = "*"


def defines(module: str, name: str) -> bool:
    return name in _module(PACKAGE, module).definitions


@cache
def code_hash(module: str, name: str, without: tuple[str, ...] = (), package: Path = PACKAGE) -> str:
    """A hash of a definition and all that it uses, without comments, docstrings and the modules in `without`."""
    waiting = [(module, name)]
    seen = set()
    texts = set()
    while waiting:
        module, name = place = waiting.pop()
        if place not in seen and module not in (*_PLUMBING, *without):
            seen.add(place)
            source = _module(package, module)
            waiting += source.imports.get(name, ())
            for statement in source.statements(name):
                text, used = source.read(statement)
                texts.add(text)
                waiting += used
    return hashlib.sha256("\0".join(sorted(texts)).encode()).hexdigest()[:12]


class _Module:
    def __init__(self, package: Path, name: str) -> None:
        self._package = package
        self._name = name
        self._path = _path(package, name)
        self.definitions: dict[str, list[ast.stmt]] = defaultdict(list)
        self.imports: dict[str, list[_Name]] = {}
        self.read = cache(self._read)
        for statement in ast.parse(self._path.read_bytes()).body:
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.If):  # `if TYPE_CHECKING`
                self.imports |= self._imports(statement)
            elif not is_docstring(statement):
                for defined in defined_by(statement) or [_EVERYTHING]:
                    self.definitions[defined].append(statement)

    def statements(self, name: str) -> list[ast.stmt]:
        """The statements that define a name, and any that define none, since those may change anything."""
        return [*self.definitions[name], *self.definitions.get(_EVERYTHING, ())] if name in self.definitions else []

    def _read(self, statement: ast.stmt) -> tuple[str, list[_Name]]:
        """A statement's text, with that of the data files that it names; and the names that it uses."""
        imports = self.imports | self._imports(statement)
        used = []
        data = []
        for node in _executed(statement):
            match node:
                case ast.Name(id=name):
                    used += imports.get(name, [(self._name, name)])
                case ast.Attribute(value=ast.Name(id=name), attr=member):
                    used += [(module, member) for module, inner in imports.get(name, ()) if not inner]
                case ast.Constant(value=str(text)) if text.endswith(_DATA_SUFFIXES):
                    data += self._files_called(text)
                case ast.Constant(value=str(text)) if text.endswith(".yaml"):
                    declarations = self._files_called(text)
                    data += declarations
                    used += self._functions_named("\n".join(declarations))
                case ast.Constant(value=str(text)) if text.endswith(_COMPILED_SUFFIX):
                    data += [file.read_text("utf-8") for file in sorted(self._path.parent.glob("*.[ch]"))]
                case ast.Constant(value=str(text)) if named := re.fullmatch(rf"{PACKAGE.name}\.([\w.]+):(\w+)", text):
                    used.append((named[1], named[2]))
                case ast.FunctionDef() | ast.ClassDef():
                    node.body = [inner for inner in node.body if not is_docstring(inner)]
        return "\n".join([spelt_out(statement), *data]), used

    def _files_called(self, name: str) -> list[str]:
        return [file.read_text("utf-8") for file in self._path.parent.iterdir() if file.name == name]

    def _functions_named(self, declarations: str) -> list[_Name]:
        """A paper's file names functions as `module:name`, within the package that reads it."""
        named = ((f"{self._name}.{module}", name) for module, name in re.findall(r"([\w.]+):(\w+)", declarations))
        return [(module, name) for module, name in named if _path(self._package, module).exists()]

    def _imports(self, statement: ast.stmt) -> dict[str, list[_Name]]:
        """Where each imported name comes from. For a whole module, the inner name is empty."""
        found: dict[str, list[_Name]] = defaultdict(list)
        for node in ast.walk(statement):
            if isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] == PACKAGE.name:
                parts = str(node.module).split(".")
                for alias in node.names:
                    module = ".".join(parts[1:])
                    inner = ".".join([*parts[1:], alias.name])
                    is_module = alias.name.islower() and _path(self._package, inner).exists()
                    found[alias.asname or alias.name].append((inner, "") if is_module else (module, alias.name))
        return found


@cache
def _module(package: Path, name: str) -> _Module:
    return _Module(package, name)


def _path(package: Path, module: str) -> Path:
    path = package.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    targets = getattr(statement, "targets", None) or filter(None, [getattr(statement, "target", None)])
    return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]


def _executed(node: ast.AST) -> Iterator[ast.AST]:
    """A node and its descendants, without annotations: naming a type runs none of its code."""
    yield node
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _executed(child)


def spelt_out(node: object) -> str:
    """A tree as text that is the same in every version of Python, unlike that of `ast.unparse` and `ast.dump`."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):  # versions differ in where they put empty parts
        return f"f{spelt_out([part for part in node.values if getattr(part, 'value', None) != ''])}"
    if isinstance(node, ast.AST):
        fields = (f"{name}={spelt_out(value)}" for name, value in sorted(ast.iter_fields(node)) if value)
        return f"{type(node).__name__}({','.join(fields)})"
    return f"[{','.join(map(spelt_out, node))}]" if isinstance(node, list) else ascii(node)


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
