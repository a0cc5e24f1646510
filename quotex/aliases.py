"""The one table of released import paths and names that have moved, and the finder that keeps them working."""

import importlib
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# A released module, and the module that it now is.
MODULES = {
    "quotex.commands": "quotex.cli",
    "experiments.audit": "experiments.thesis.audit",
    "experiments.encoder": "experiments.joint.encoder",
    "experiments.jobs": "experiments.runs.jobs",
    "experiments.joint_runs": "experiments.joint.joint_runs",
    "experiments.layout": "experiments.runs.layout",
    "experiments.plan": "experiments.runs.plan",
    "experiments.prepared": "experiments.thesis.prepared",
    "experiments.pretrain": "experiments.pretraining.pretrain",
    "experiments.qsample_runs": "experiments.peers.qsample_runs",
    "experiments.records": "experiments.runs.records",
    "experiments.reported": "experiments.thesis.reported",
    "experiments.review": "experiments.tables.review",
    "experiments.statistics": "experiments.thesis.statistics",
    "experiments.subtasks": "experiments.thesis.subtasks",
    "experiments.synthetic": "experiments.thesis.synthetic",
    "experiments.taggers": "experiments.pretraining.taggers",
    "experiments.teacher": "experiments.joint.teacher",
    "experiments.texts": "experiments.pretraining.texts",
    "experiments.thesis_runs": "experiments.thesis.thesis_runs",
    "experiments.uncertainty": "experiments.runs.uncertainty",
    "quotex.candidates": "quotex.text.candidates",
    "quotex.cluster": "quotex.support.cluster",
    "quotex.commands.extract": "quotex.cli.extract",
    "quotex.commands.labelled": "quotex.cli.labelled",
    "quotex.content": "quotex.scoring.content",
    "quotex.errors": "quotex.support.errors",
    "quotex.formats.encoding": "quotex.formats.read.encoding",
    "quotex.formats.inputs": "quotex.formats.read.inputs",
    "quotex.formats.outputs": "quotex.formats.write.outputs",
    "quotex.formats.pages": "quotex.formats.write.pages",
    "quotex.formats.results": "quotex.extraction.results",
    "quotex.formats.sheets": "quotex.formats.write.sheets",
    "quotex.formats.tables": "quotex.formats.read.tables",
    "quotex.intervals": "quotex.text.intervals",
    "quotex.joint.augmentation": "quotex.joint.train.augmentation",
    "quotex.joint.batches": "quotex.joint.train.batches",
    "quotex.joint.finishing": "quotex.joint.train.finishing",
    "quotex.joint.linking": "quotex.coref.capitals_linker",
    "quotex.joint.loglinear": "quotex.nn.loglinear",
    "quotex.joint.page": "quotex.joint.features",
    "quotex.joint.names": "quotex.coref.capitals",
    "quotex.joint.training": "quotex.joint.train.training",
    "quotex.parallel": "quotex.support.parallel",
    "quotex.paths": "quotex.support.paths",
    "quotex.quotations": "quotex.extraction.quotations",
    "quotex.settings": "quotex.support.settings",
    "quotex.spacy_component": "quotex.extraction.spacy_component",
    "quotex.statements": "quotex.extraction.statements",
    "quotex.storage": "quotex.support.storage",
    "quotex.text.lexicon": "quotex.text.lang.lexicon",
    "quotex.text.portuguese": "quotex.text.lang.portuguese",
}
# For each of today's modules: a name that it was released with, and where that is now.
NAMES = {
    "experiments.joint.joint_runs": {
        "author_rule": "experiments.runs.evaluation:author_rule",
        "evaluate": "experiments.runs.evaluation:evaluate",
    },
    "experiments.tables.source": {"Source": "experiments.tables.source:RunSet"},
    "quotex.extraction": {"Choice": "quotex.extraction.interface:ModelSpec"},
    "quotex.extraction.results": {
        "Filter": "quotex.extraction.filters:Filter",
        "Journal": "quotex.extraction.journal:Journal",
        "JOURNAL_VERSION": "quotex.extraction.journal:JOURNAL_VERSION",
    },
    "quotex.extraction.statements": {"Statement": "quotex.extraction.statements:JoinedQuotation"},
    "quotex.joint.decoding": {"Found": "quotex.joint.decoding:ScoredPiece"},
    "quotex.joint.features": {
        "Page": "quotex.joint.features:TokenFeatures",
        "Reader": "quotex.joint.features:Featuriser",
    },
    "quotex.joint.train.batches": {"Lesson": "quotex.joint.train.batches:Example"},
    "quotex.joint.train.training": {"Course": "quotex.joint.train.data:TrainingData"},
    "quotex.speakers": {"Census": "quotex.speakers.index:SpeakerIndex", "folded": "quotex.document:folded"},
}
_CHANGED = {*NAMES, *(path.rpartition(".")[0] for path in MODULES)}


def install() -> None:
    """Make every released path importable. `quotex/__init__.py` calls this before it imports anything else."""
    sys.meta_path.insert(0, _Finder())
    for package in ("quotex", "experiments"):
        if package in sys.modules:  # it began to load before the finder was there
            _add_released_names(sys.modules[package])


def _add_released_names(module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_released, module.__name__)


def _released(module: str, name: str) -> Any:
    if f"{module}.{name}" in MODULES:
        return importlib.import_module(f"{module}.{name}")
    if name not in NAMES.get(module, ()):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, new_name = NAMES[module][name].partition(":")
    return getattr(importlib.import_module(home), new_name)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _AliasLoader())
        if name in _CHANGED and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _RenamingLoader(name, spec.origin)
            return spec
        return None


class _AliasLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """Python gives the importer whatever `sys.modules` holds afterwards, which is the new module itself."""
        sys.modules[module.__name__] = importlib.import_module(MODULES[module.__name__])


class _RenamingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_released_names(module)
