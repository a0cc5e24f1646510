"""The only importer of Theano and PyTensor: their shims, flags, BLAS and compile cache."""

import ctypes
import importlib
import importlib.util
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import types
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint, replacing

# `pytensor` and `jax-cpu` are what newer Pythons and `gpu` use, made testable on any machine.
DEVICES = ("cpu", "gpu", "cuda0", "pytensor", "jax-cpu")
_WANTED_FLAGS = (
    "-march=native",
    "-mprefer-vector-width=512",
    "-fno-math-errno",  # this and the next let loops vectorise, and keep the NaN that -ffast-math would lose
    "-fno-trapping-math",
    "-Wno-c++11-narrowing",
)
_ROUTINES = [f"{precision}{name}_" for precision in "sd" for name in ("gemm", "gemv", "ger", "dot")]
_PLAIN_PATH = re.compile(r"[\w./+@-]+")
_INSTALL = "Run `make install`, or install quotex with its `train` extra."


@dataclass(frozen=True)
class Backend:
    device: str
    library: Any
    tensor: Any
    Op: Any
    Apply: Any

    @property
    def uses_jax(self) -> bool:
        return self.device in ("gpu", "jax-cpu")

    @property
    def title(self) -> str:
        return f"{self.library.__name__} {self.library.__version__} on {self.device}"

    def kernels(self) -> ctypes.CDLL:
        """The library of `kernels.cpp`, which is compiled at its first use."""
        source = Path(__file__).with_name("kernels.cpp")
        flags = ["-O3", "-std=c++17", "-shared", "-fPIC", *compiler_flags(), *blas_flags()]
        built = _cache() / f"kernels-{fingerprint([source.read_text(), flags])}.so"
        if not built.exists():
            with replacing(built) as draft:
                result = _compile(str(source), *flags, "-o", str(draft))
                if result.returncode:
                    raise QuotexError(f"{compiler()} could not build {source.name}: {result.stderr.strip()[-400:]}")
        return ctypes.CDLL(str(built))


@cache
def load(device: str = "cpu") -> Backend:
    """Theano or PyTensor, whichever runs on this device and this Python, ready to compile."""
    if device not in DEVICES and not re.fullmatch(r"cuda\d*", device):
        raise QuotexError(f"There is no device {device!r}. Choose cpu, gpu (PyTensor and JAX) or cuda0 (gpuarray).")
    if device.startswith("cuda") or (device == "cpu" and sys.version_info < (3, 12)):
        return _theano(device)
    return _pytensor(device)


def compiler() -> str:
    """The path of the C++ compiler."""
    wanted = os.environ.get("CXX") or "g++"
    found = shutil.which(wanted)
    if found:
        return found
    raise QuotexError(f"Training needs a C++ compiler, and {wanted} was not found. Install g++, or name one in CXX.")


@cache
def compiler_flags() -> tuple[str, ...]:
    """The wanted flags that this compiler takes on this processor."""
    return tuple(flag for flag in _WANTED_FLAGS if _is_accepted(flag))


def _is_accepted(flag: str) -> bool:
    return _compile("-Werror", flag, "-fsyntax-only", "-xc++", os.devnull).returncode == 0


def blas_flags() -> list[str]:
    """The compiler's flags that link OpenBLAS from its wheel, whose symbols have a prefix."""
    blas = _imported("scipy_openblas32", _INSTALL)
    return [f"-L{blas.get_lib_dir()}", f"-l{blas.get_library()}", *(f"-D{name}=scipy_{name}" for name in _ROUTINES)]


def _theano(device: str) -> Backend:
    if device != "cpu" and not importlib.util.find_spec("pygpu"):
        raise QuotexError(f"DEVICE={device} needs Theano's gpuarray, and pygpu is not installed. Try DEVICE=gpu.")
    flags = {"device": device, "force_device": device != "cpu", **_c_flags("theano")}
    vars(np).update(bool=bool, complex=complex)  # aliases that NumPy has dropped
    # Its Cython `scan` does not compile on Python 3.11, and it imports pkg_resources, which setuptools has dropped.
    sys.modules["theano.scan_module.scan_perform_ext"] = None  # type: ignore[assignment]
    if not importlib.util.find_spec("pkg_resources"):
        stand_in = types.ModuleType("pkg_resources")
        vars(stand_in)["DistributionNotFound"] = ImportError
        sys.modules["pkg_resources"] = stand_in
    with warnings.catch_warnings(action="ignore"), _flags("THEANO_FLAGS", flags):
        theano = _imported("theano", _INSTALL)
    sys.modules.pop("pkg_resources", None)
    # Its own version is a hash() that differs in every process, so that some operations would always recompile.
    theano.gof.COp.c_code_cache_version = lambda op: (zlib.crc32("".join(op.func_codes).encode()),)
    if device != "cpu" and not theano.gpuarray.pygpu_activated:
        raise QuotexError(f"Theano could not start {device}. Check CUDA and pygpu, or try DEVICE=gpu.")
    return Backend(device, theano, theano.tensor, theano.Op, theano.Apply)


def _pytensor(device: str) -> Backend:
    remedy = "Run `make install EXTRAS=gpu`, and for a GPU add JAX's CUDA plugin: .venv/bin/pip install 'jax[cuda12]'."
    if device in ("gpu", "jax-cpu"):
        jax = _imported("jax", remedy)
        jax.config.update("jax_default_matmul_precision", "highest")  # a GPU would otherwise round to TF32
        if device == "jax-cpu":
            jax.config.update("jax_platforms", "cpu")
        elif jax.default_backend() != "gpu":
            raise QuotexError(f"DEVICE=gpu was asked for, but JAX finds no usable GPU. {remedy} Or use DEVICE=cpu.")
        flags = {"cxx": "", "blas__ldflags": "", "base_compiledir": paths.build() / "compiled"}
    else:
        flags = {"linker": "cvm", **_c_flags("pytensor")}
    with _flags("PYTENSOR_FLAGS", flags):
        pytensor = _imported("pytensor", remedy)
    graph = importlib.import_module("pytensor.graph")
    return Backend(device, pytensor, importlib.import_module("pytensor.tensor"), graph.Op, graph.Apply)


def _c_flags(library: str) -> dict[str, Any]:
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise QuotexError(
            f"Training needs Python's C headers, and {headers} has none. "
            "Install python3-dev (Debian, Ubuntu) or python3-devel (Fedora)."
        )
    separator = "." if library == "theano" else "__"
    return {
        "cxx": compiler(),
        f"gcc{separator}cxxflags": " ".join(compiler_flags()),
        f"blas{separator}ldflags": " ".join(_splittable(blas_flags())),
        "base_compiledir": _cache() / library,  # each would delete the other's entries
        "allow_gc": False,  # keep buffers between steps
    }


def _splittable(flags: list[str]) -> list[str]:
    """The linker's flags, less any folder that Theano or PyTensor would cut at a space, a quote or a comma.

    The compiler finds such a folder through LIBRARY_PATH. No search is needed at run time, because importing
    OpenBLAS's wheel has loaded the library.
    """
    kept = []
    for flag in flags:
        if flag.startswith("-L") and not _PLAIN_PATH.fullmatch(flag):
            folders = [flag.removeprefix("-L"), os.environ.get("LIBRARY_PATH")]
            os.environ["LIBRARY_PATH"] = os.pathsep.join(filter(None, folders))
        else:
            kept.append(flag)
    return kept


@contextmanager
def _flags(variable: str, flags: dict[str, Any]) -> Iterator[None]:
    """The user's own flags come last, and so prevail. Ours are unset again, or a child would take them for those."""
    own = os.environ.get(variable, "")
    ours = [f"{name}={shlex.quote(str(value))}" for name, value in {"floatX": "float32", **flags}.items()]
    os.environ[variable] = ",".join(filter(None, [*ours, own]))
    try:
        yield
    finally:
        os.environ[variable] = own


@cache
def _cache() -> Path:
    """One folder for each kind of processor, because -march=native code must not meet another."""
    features = _compile(*compiler_flags(), "-dM", "-E", "-xc++", os.devnull).stdout
    return paths.build() / "compiled" / f"{platform.machine()}-{fingerprint(sorted(features.splitlines()))[:8]}"


def _compile(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([compiler(), *arguments], capture_output=True, text=True)


def _imported(name: str, remedy: str) -> Any:
    if not importlib.util.find_spec(name):
        raise QuotexError(f"{name} is not installed. {remedy}")
    return importlib.import_module(name)
