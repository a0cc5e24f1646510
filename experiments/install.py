"""What the Makefile runs before any step: `python experiments/install.py ENVIRONMENT EXTRA...`.

It says in one line if this machine cannot have the extras, and otherwise installs the missing ones in one call of pip.
To say so on an old Python too, it keeps to the standard library and to the syntax of Python 3.6.
"""

import os
import platform
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
OLDEST_PYTHON = 11  # here and below, the number after "3."
# The newest Python that has wheels of every library, for extraction and for training.
PLATFORMS = {
    ("Linux", "x86_64"): (14, 13),
    ("Linux", "aarch64"): (14, 13),
    ("macOS", "arm64"): (14, 13),
    ("macOS", "x86_64"): (13, 11),
}
NOT_ON_INTEL_MACS = ("large", "teacher", "bench", "gpu")  # PyTorch and JAX have no wheels there
# All that rendering the stored runs imports. quotex is left out, because ONNX Runtime comes late to a new Python.
TABLE_PACKAGES = ("numpy", "matplotlib", "jinja2", "tqdm", "nltk", "pooch", "filelock")


class Machine(NamedTuple):
    system: str
    processor: str
    python: int


def this_machine() -> Machine:
    """The system, processor and Python that run this."""
    system = platform.system().replace("Darwin", "macOS")
    if system == "Linux" and platform.libc_ver()[0] != "glibc":
        system = "Linux without glibc"
    return Machine(system, platform.machine(), sys.version_info.minor)


def refusal(machine: Machine, extras: "list[str]", remedy: str = "Give PYTHON=path.") -> str:
    """Why the machine cannot have the extras, or an empty string if it can. `remedy` says how to change its Python."""
    if machine.python < OLDEST_PYTHON:
        return f"This needs Python 3.{OLDEST_PYTHON} or later, and not 3.{machine.python}. {remedy}"
    if machine.system == "Windows":
        return "`make` does not run on Windows. Use WSL, or `pip install .` for extraction alone."
    if extras == ["tables"]:
        return ""
    kind = (machine.system, machine.processor)
    if kind not in PLATFORMS:
        return f"This needs Linux with glibc or macOS, on x86-64 or ARM64, and not {' on '.join(kind)}."
    for extra in extras:
        if kind == ("macOS", "x86_64") and extra in NOT_ON_INTEL_MACS:
            return f"The libraries of the `{extra}` extra are not built for Intel Macs."
    for_extraction, for_training = PLATFORMS[kind]
    newest = for_training if "train" in extras else for_extraction
    if machine.python > newest:
        versions = f"3.{OLDEST_PYTHON} to 3.{newest}" if newest > OLDEST_PYTHON else f"3.{newest}"
        return (
            f"This needs Python {versions}, and not 3.{machine.python}. {remedy} "
            "`make tables` and `make audit` work as it is."
        )
    return ""


def missing(environment: Path, extras: "list[str]") -> "list[str]":
    """The extras that have not been installed since the lists of packages last changed."""
    changed = max((CHECKOUT / name).stat().st_mtime for name in ("setup.py", "constraints.txt"))
    stamps = {extra: _stamp(environment, extra) for extra in extras}
    return [extra for extra, stamp in stamps.items() if not stamp.exists() or stamp.stat().st_mtime < changed]


def install(environment: Path, extras: "list[str]") -> int:
    """Make the environment if there is none, and put the extras in it. It gives back the exit status."""
    python = environment / "bin" / "python"
    if not python.exists():
        if find_spec("ensurepip") is None:
            return _fail("This Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
        status = subprocess.call([sys.executable, "-m", "venv", str(environment)])
        if status:
            return status
    packages = TABLE_PACKAGES if extras == ["tables"] else ("--editable", f".[{','.join(extras)}]")
    print(f"Installing into {os.path.relpath(environment)}: {', '.join(extras)}", file=sys.stderr)
    pip = [str(python), "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
    status = subprocess.call([*pip, *packages], cwd=CHECKOUT, stdout=sys.stderr)
    if status:
        return status
    for extra in extras:
        _stamp(environment, extra).touch()
    return 0


def main(arguments: "list[str]") -> int:
    """It gives back the exit status. If the environment exists, its own Python must be the one that runs this."""
    environment = Path(arguments[0]).absolute()
    extras = missing(environment, arguments[1:])
    if not extras:
        return 0
    remedy = f"Remove {arguments[0]}, and give PYTHON=path." if environment.exists() else "Give PYTHON=path."
    reason = refusal(this_machine(), extras, remedy)
    return _fail(reason) if reason else install(environment, extras)


def _stamp(environment: Path, extra: str) -> Path:
    return environment / f".has-{extra}"


def _fail(message: str) -> int:
    print(f"quotex: {message}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
