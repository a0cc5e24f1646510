"""What a program written against a release may use. The release's source is read from git history."""

import ast
import importlib
import inspect
import subprocess
import sys

import pytest

from quotex import aliases
from tests.conftest import released, released_files

SOURCES = [name for name in released_files("quotex", "experiments") if name.endswith(".py")]


def public(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)]
        else:
            names = []
        yield from ((name, node) for name in names if not name.startswith("_"))


def check_arguments(node, function):
    if node.decorator_list or not inspect.isfunction(function):
        return
    parameters = inspect.signature(function).parameters
    positional = [argument.arg for argument in node.args.args]
    assert list(parameters)[: len(positional)] == positional, node.name
    known = {*positional, *(argument.arg for argument in node.args.kwonlyargs)}
    assert known <= parameters.keys(), node.name
    for name in parameters.keys() - known:
        added = parameters[name]
        assert added.default is not added.empty or added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD), node.name


def check_class(node, kind):
    fields = [name for name, member in public(node.body) if isinstance(member, ast.AnnAssign)]
    order = list(getattr(kind, "__dataclass_fields__", None) or getattr(kind, "_fields", fields))
    if fields and not node.bases:
        assert order[: len(fields)] == fields, node.name
    for name, member in public(node.body):
        assert name in order or hasattr(kind, name), f"{node.name}.{name}"
        if isinstance(member, ast.FunctionDef):
            check_arguments(member, getattr(kind, name))


@pytest.mark.parametrize("file", SOURCES)
def test_a_released_module_has_its_names_and_arguments(file):
    path = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    try:
        module = importlib.import_module(path)
    except ModuleNotFoundError as error:
        if error.name not in ("torch", "spacy", "threadpoolctl"):
            raise
        pytest.skip(f"needs {error.name}")
    for name, node in public(ast.parse(released(file)).body):
        found = getattr(module, name)
        if isinstance(node, ast.ClassDef):
            check_class(node, found)
        elif isinstance(node, ast.FunctionDef):
            check_arguments(node, found)


def test_an_old_path_gives_the_same_module_object():
    assert importlib.import_module("quotex.errors") is importlib.import_module(aliases.MODULES["quotex.errors"])
    assert importlib.import_module("quotex.errors").__spec__.name == "quotex.support.errors"


def test_old_paths_work_in_a_new_process():
    script = "import experiments.jobs, quotex; from quotex.commands import labelled; print(quotex.paths.PACKAGE.name)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "quotex\n"
