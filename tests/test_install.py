"""Installing: what the package declares, what `make` installs, and where it refuses."""

import ast
import os
import re
import runpy
import shutil
import subprocess
import sys
from contextlib import chdir
from importlib.metadata import packages_distributions
from unittest import mock

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import quotex
from experiments import install
from experiments.install import Machine
from quotex.corpora.sources import SOURCES
from quotex.support import paths

CHECKOUT = paths.checkout()
PINS = [Requirement(line) for line in (CHECKOUT / "constraints.txt").read_text().splitlines()]


@pytest.fixture(scope="module")
def declared():
    """The arguments that setup.py gives to `setup`."""
    setuptools = mock.Mock()
    with mock.patch.dict(sys.modules, setuptools=setuptools), chdir(CHECKOUT):
        runpy.run_path("setup.py")
    return setuptools.setup.call_args.kwargs


@pytest.fixture(scope="module")
def requirements(declared):
    extras = [line for extra in declared["extras_require"].values() for line in extra]
    return [Requirement(line) for line in declared["install_requires"] + extras]


@pytest.fixture(scope="module")
def providers():
    """For each module that is installed here, the names of the packages that bring it."""
    return {module: set(map(canonicalize_name, names)) for module, names in packages_distributions().items()}


def names(requirements):
    return {canonicalize_name(requirement.name) for requirement in requirements}


def imported_modules(folder):
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module.partition(".")[0]


def test_the_package_and_setup_have_one_version(declared):
    assert quotex.__version__ == declared["version"]


def test_every_library_that_quotex_imports_is_declared(requirements, providers):
    libraries = set(imported_modules(paths.PACKAGE)) & providers.keys() - {"quotex"}
    assert "numpy" in libraries
    assert {module for module in libraries if not providers[module] & names(requirements)} == set()


def test_every_declared_library_is_pinned(requirements):
    assert names(requirements) - names(PINS) == set()


@pytest.mark.parametrize(
    ("system", "processor", "version"),
    [("darwin", "x86_64", "==1.23.2"), ("darwin", "arm64", "==1.32.0"), ("linux", "x86_64", "==1.32.0")],
)
def test_intel_macs_get_the_last_onnx_runtime_built_for_them(system, processor, version):
    machine = {"sys_platform": system, "platform_machine": processor}
    assert [str(pin.specifier) for pin in PINS if pin.name == "onnxruntime" and pin.marker.evaluate(machine)] == [
        version
    ]


def test_the_notice_ships_and_names_every_model(declared):
    notice = (CHECKOUT / "NOTICE").read_text(encoding="utf-8")
    assert "NOTICE" in declared["license_files"]
    assert {model.stem for model in paths.MODELS.iterdir()} <= set(notice.splitlines())
    for name in ("fakebr", "uner", "polnear", "bbc", "onestop", "wikinews", "news-pt-br"):
        repository, _, _ = SOURCES[name].archive.partition("/archive/")
        assert repository in notice


@pytest.mark.parametrize(
    ("machine", "extras", "reason"),
    [
        (Machine("Linux", "x86_64", 11), ["train", "test", "large"], ""),
        (Machine("macOS", "arm64", 13), ["train", "gpu"], ""),
        (Machine("macOS", "x86_64", 11), ["train", "test"], ""),
        (Machine("Linux", "x86_64", 19), ["tables"], ""),
        (Machine("FreeBSD", "amd64", 12), ["tables"], ""),
        (Machine("Linux", "x86_64", 10), ["tables"], "needs Python 3.11 or later, and not 3.10"),
        (Machine("Linux", "x86_64", 14), ["train", "tables"], "needs Python 3.11 to 3.13, and not 3.14"),
        (Machine("macOS", "x86_64", 12), ["train"], "needs Python 3.11, and not 3.12"),
        (Machine("macOS", "x86_64", 11), ["train", "large"], "`large` extra are not built for Intel Macs"),
        (Machine("Linux without glibc", "x86_64", 12), ["train"], "and not Linux without glibc on x86_64"),
        (Machine("Linux", "armv7l", 11), ["train"], "and not Linux on armv7l"),
        (Machine("Windows", "AMD64", 12), ["train"], "does not run on Windows"),
    ],
)
def test_a_machine_is_accepted_or_told_why_not(machine, extras, reason):
    refusal = install.refusal(machine, extras)
    assert bool(refusal) == bool(reason)
    assert reason in refusal


def test_an_unsupported_python_gets_one_line_and_no_environment(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(install, "this_machine", lambda: Machine("Linux", "x86_64", 14))
    assert install.main([str(tmp_path / "venv"), "train"]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "3.11 to 3.13" in line
    assert not (tmp_path / "venv").exists()


def test_a_python_without_venv_is_told_the_package(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(install, "find_spec", lambda name: None)
    assert install.main([str(tmp_path / "venv"), "tables"]) == 1
    assert "install python3-venv" in capfd.readouterr().err


def test_the_installer_can_be_read_by_an_old_python():
    assert ast.parse((CHECKOUT / "experiments" / "install.py").read_bytes(), feature_version=(3, 6)).body


@pytest.fixture
def make(tmp_path):
    """Run `make` in a checkout whose Python only notes what it is asked. It gives back the calls of pip."""
    checkout = tmp_path / "d'avila's work"
    for name in ("Makefile", "setup.py", "constraints.txt", "experiments/install.py"):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(CHECKOUT / name, checkout / name)
    python = checkout / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nif [ "$1" = -m ]; then echo "$*" >>calls; else exec "$REAL_PYTHON" "$@"; fi\n')
    python.chmod(0o755)

    def run(*arguments):
        (checkout / "calls").write_text("")
        environment = {"PATH": os.environ["PATH"], "REAL_PYTHON": sys.executable}
        subprocess.run(["make", *arguments], cwd=checkout, env=environment, check=True, capture_output=True)
        return re.findall(r"pip install .* constraints.txt (.*)", (checkout / "calls").read_text())

    return run


def test_make_installs_what_a_target_lacks_in_one_call(make):
    assert make("audit", "tables") == [" ".join(install.TABLE_PACKAGES)]
    assert make("install", "EXTRAS=gpu qsample") == ["--editable .[gpu,qsample,train,test]"]
    assert make("all", "test", "qsample", "check-tables") == []
    assert make("teacher") == ["--editable .[teacher]"]


def test_the_tables_need_only_the_packages_that_make_installs_for_them(requirements, providers):
    absent = names(requirements) - {*install.TABLE_PACKAGES, "requests"}  # pooch brings requests
    blocked = [module for module, packages in providers.items() if packages & absent]
    assert {"gensim", "onnxruntime", "scipy"} <= set(blocked)
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({blocked})); from experiments.__main__ import main;"
        "sys.exit(main(['audit']) or main(['check-tables']))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "89.43" in done.stdout
