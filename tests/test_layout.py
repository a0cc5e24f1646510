"""The shape of the two packages, read from their source. docs/code.md explains it."""

import ast
from functools import cache

import pytest

from quotex import aliases, corpora
from quotex.support.paths import PACKAGE

ROOT = PACKAGE.parent
# From the top floor down. A part imports only from floors below its own, so never from a neighbour on the same one.
FLOORS = {
    "quotex": [
        "__main__",
        "cli",
        "__init__",
        "archive",
        "formats",
        "speakers",
        "extraction",
        "systems",
        "joint thesis baselines qsample",
        "coref",
        "corpora",
        "scoring",
        "text",
        "nn",
        "support",
        "document aliases",
    ],
    "experiments": [
        "__main__",
        "steps gpu_check",
        "bench",
        "tables",
        "joint thesis peers",
        "pretraining",
        "runs",
        "__init__ install",
    ],
}
MOST_TOP_FILES = {"quotex": 8, "experiments": 6}
MOST_PACKED_ASSIGNMENTS = 60
MOST_FILES_NAMING_A_CORPUS = 5


@cache
def sources():
    paths = sorted(path for package in FLOORS for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def imported(path, tree):
    """The dotted name of all that a file imports, inside functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = path.parts[: -node.level] if node.level else ()
            yield from (".".join(filter(None, [*base, node.module, alias.name])) for alias in node.names)


def part_of(name):
    """The package, and the folder or top file in it, that a dotted name belongs to."""
    package, *rest = name.split(".")
    if rest and ((ROOT / package / rest[0]).is_dir() or (ROOT / package / f"{rest[0]}.py").exists()):
        return package, rest[0]
    return package, "__init__"


def floor(package, part):
    numbers = {name: number for number, names in enumerate(reversed(FLOORS[package])) for name in names.split()}
    assert part in numbers, f"Give {package}/{part} a floor, here and in docs/code.md."
    return numbers[part]


def wrong_imports(path, tree):
    home = part_of(".".join(path.with_suffix("").parts))
    own_floor = floor(*home)
    for name in imported(path, tree):
        package, part = part_of(name)
        if package not in FLOORS or (package, part) == home:
            continue
        if package == "quotex" and home[0] == "experiments":
            continue
        if package != home[0] or floor(package, part) >= own_floor:
            yield f"{path} imports {name}"


def is_packed(node):
    """`a, b = x, y`. Unpacking one value, as in `a, b = pair`, is a single step."""
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple)


@pytest.mark.parametrize("package", MOST_TOP_FILES)
def test_few_files_lie_directly_in_a_package(package):
    files = sorted(path.name for path in (ROOT / package).glob("*.py"))
    assert len(files) <= MOST_TOP_FILES[package], files


def test_no_folder_imports_one_beside_or_above_it():
    assert [fault for path, tree in sources().items() for fault in wrong_imports(path, tree)] == []


@pytest.mark.parametrize(
    ("file", "line", "faults"),
    [
        ("quotex/text/a.py", "from quotex.support import paths", 0),
        ("experiments/runs/a.py", "from quotex import cli", 0),
        ("quotex/text/a.py", "def f(): from quotex import corpora", 1),
        ("quotex/text/a.py", "from ..cli import main", 1),
        ("quotex/text/a.py", "from quotex import extract", 1),
        ("quotex/joint/a.py", "import quotex.thesis.model", 1),
        ("quotex/cli/a.py", "from experiments.runs import jobs", 1),
        ("experiments/runs/a.py", "from experiments import steps", 1),
    ],
)
def test_the_check_of_floors_tells_right_imports_from_wrong_ones(file, line, faults):
    assert len(list(wrong_imports((ROOT / file).relative_to(ROOT), ast.parse(line)))) == faults


def test_no_source_imports_a_module_by_its_old_path():
    old = tuple(f"{module}." for module in aliases.MODULES)
    names = [(str(path), name) for path, tree in sources().items() for name in imported(path, tree)]
    assert [(path, name) for path, name in names if f"{name}.".startswith(old)] == []


def test_few_assignments_pack_several_values():
    packed = [f"{path}:{node.lineno}" for path, tree in sources().items() for node in ast.walk(tree) if is_packed(node)]
    assert len(packed) <= MOST_PACKED_ASSIGNMENTS, packed


@pytest.mark.parametrize("name", corpora.CORPORA)
def test_few_files_name_a_corpus(name):
    naming = [
        str(path)
        for path, tree in sources().items()
        if any(isinstance(node, ast.Constant) and node.value == name for node in ast.walk(tree))
    ]
    assert len(naming) <= MOST_FILES_NAMING_A_CORPUS, naming
