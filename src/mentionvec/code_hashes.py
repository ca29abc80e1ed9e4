"""A hash of the code that a function can reach. The Snakefile imports this, so it reads code and never runs it."""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
_STAGES = ("cli.stages", "cli.ontology_stages", "cli.recipe_stages", "cli.report_stages")
# They change no result, and every stage uses them.
_PLUMBING = ("store", "seals", "errors", "progress", "parallel", "devices", ":__version__")
_DATA_SUFFIXES = (".txt", ".html")
_Name = tuple[str, str]  # a module within the package, and a name in it
_EVERYTHING = "*"


def stage_hash(command: str, without: Collection[str] = (), package: Path = _PACKAGE) -> str:
    """Of `mentionvec stage COMMAND`. In a rule's params, it reruns the rule when that code changes."""
    function = command.replace("-", "_")
    (module,) = (name for name in _STAGES if function in _module(package, name).definitions)
    return code_hash(module, function, tuple(without), package)


@cache
def code_hash(module: str, name: str, without: tuple[str, ...] = (), package: Path = _PACKAGE) -> str:
    """A class counts whole, and comments and docstrings not at all. `without` are modules to pass over."""
    waiting, seen, texts = [(module, name)], set(), set()
    while waiting:
        module, name = place = waiting.pop()
        if place not in seen and not {module, f"{module}:{name}"} & {*_PLUMBING, *without}:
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
        self._package, self._name = package, name
        self._path = _path(package, name)
        self.definitions: dict[str, list[ast.stmt]] = defaultdict(list)
        self.imports: dict[str, list[_Name]] = {}
        self.read = cache(self._read)
        for statement in ast.parse(self._path.read_bytes()).body:
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.If):  # `if TYPE_CHECKING`
                self.imports |= self._imports(statement)
            elif not _is_docstring(statement):
                for defined in _defined_by(statement) or [_EVERYTHING]:
                    self.definitions[defined].append(statement)

    def statements(self, name: str) -> list[ast.stmt]:
        """A statement that defines no name may change any."""
        return [*self.definitions[name], *self.definitions.get(_EVERYTHING, ())] if name in self.definitions else []

    def _read(self, statement: ast.stmt) -> tuple[str, list[_Name]]:
        """Its text with that of the data files that it names, and what it uses."""
        imports, used, data = self.imports | self._imports(statement), [], []
        for node in _executed(statement):
            match node:
                case ast.Name(id=name):
                    used += imports.get(name, [(self._name, name)])
                case ast.Attribute(value=ast.Name(id=name), attr=member):
                    used += [(module, member) for module, inner in imports.get(name, ()) if not inner]
                case ast.Constant(value=str(text)) if text.endswith(_DATA_SUFFIXES):
                    data += [file.read_text("utf-8") for file in self._path.parent.iterdir() if file.name == text]
                case ast.FunctionDef() | ast.ClassDef():
                    node.body = [inner for inner in node.body if not _is_docstring(inner)]
        return "\n".join([ast.unparse(statement), *data]), used

    def _imports(self, statement: ast.stmt) -> dict[str, list[_Name]]:
        """An imported module has an empty name."""
        found: dict[str, list[_Name]] = defaultdict(list)
        for node in ast.walk(statement):
            if isinstance(node, ast.Import) and node.names[0].name == __package__:
                found[__package__].append(("", ""))
            elif isinstance(node, ast.ImportFrom) and (parts := str(node.module).split("."))[0] == __package__:
                for alias in node.names:
                    module, inner = ".".join(parts[1:]), ".".join([*parts[1:], alias.name])
                    is_module = alias.name.islower() and _path(self._package, inner).exists()
                    found[alias.asname or alias.name].append((inner, "") if is_module else (module, alias.name))
        return found


@cache
def _module(package: Path, name: str) -> _Module:
    return _Module(package, name)


def _path(package: Path, module: str) -> Path:
    path = package.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    targets = getattr(statement, "targets", None) or filter(None, [getattr(statement, "target", None)])
    return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]


def _executed(node: ast.AST) -> Iterator[ast.AST]:
    """Without annotations: naming a type runs none of its code."""
    yield node
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _executed(child)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
