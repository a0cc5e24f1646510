"""What the back end needs of the machine."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import scipy_openblas32

from quotex.nn import backend
from quotex.support import paths
from quotex.support.errors import QuotexError

DOT = """
import numpy as np
from quotex.nn import backend
from quotex.support import paths

loaded = backend.load()
matrix = loaded.tensor.matrix()
square = loaded.library.function([matrix], loaded.tensor.dot(matrix, matrix))
print(square(np.array([[1, 2], [3, 4]], "float32")).tolist())
print(backend.blas_flags()[0])
print(any(b"scipy_sgemm_" in module.read_bytes() for module in paths.build().rglob("*.so")))
"""


def test_a_path_with_a_space_an_apostrophe_and_a_comma_compiles_with_blas(tmp_path):
    """A checkout holds both the compile cache and, in its environment, OpenBLAS."""
    checkout = tmp_path / "d'avila, my work"
    installed = Path(scipy_openblas32.__file__).parent
    for folder in installed.parent.glob("scipy_openblas32*"):
        shutil.copytree(folder, checkout / folder.name)
    environment = os.environ | {"QUOTEX_BUILD": str(checkout / "build"), "PYTHONPATH": str(checkout)}
    done = subprocess.run(
        [sys.executable, "-c", DOT], cwd=paths.checkout(), env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    square, folder, is_linked = done.stdout.splitlines()
    assert square == "[[7.0, 10.0], [15.0, 22.0]]"
    assert folder == f"-L{checkout}/scipy_openblas32/lib"
    assert is_linked == "True"


def test_missing_headers_of_python_are_named_with_their_package(tmp_path, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path))
    with pytest.raises(QuotexError, match="Install python3-dev"):
        backend.load.__wrapped__("pytensor")
