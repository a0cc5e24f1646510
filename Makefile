define HELP
make                 data, pretrain, windows, train and tables, on FolhaQuotes
make test            the tests; they download nothing
make install         .venv/, with .venv/bin/quotex; EXTRAS="gpu qsample" adds to it

make data            fetch and verify the corpora, or take them from QUOTEX_DATA
make pretrain        skip-gram vectors; TEXT=folder adds your own text
make windows         candidates and their token windows
make train           one run; SYSTEM=joint trains the model behind `quotex extract`
make tables          render the stored runs; it needs no corpus
make publish         copy fresh runs from build/ to results/, embeddings/ and quotex/models/

make audit           the arithmetic of the thesis's printed numbers
make verify          retrain one seed, and hold it against the published figures
make experiments     every seed, fold, ablation and baseline that is not up to date
make grid GRID=file  cross-validate a grid of settings
make errors          a page of mistakes in context
make label-check     a sheet of 50 random labels, for a person to judge
make taggers         retrain the POS and name taggers
make teacher         train the teacher, and let it label more articles
make qsample         train and score QSample's three detectors
make bench           speed, against PyTorch and textacy; PARTS="training extraction textacy"
make gpu-check       compare a GPU with the CPU; it needs no corpus

Variables: CORPUS, SYSTEM, SEED, DEVICE (cpu, gpu, cuda0), SETTINGS=file, SCHEDULER=address, FORCE=1, PYTHON
endef
export HELP

PYTHON ?= $(shell command -v python3.11 >/dev/null && python3.11 -c "" 2>/dev/null && echo python3.11 || echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
option = $(if $($(1)),--$(2) "$($(1))")
RUN = $(BIN)/python -m experiments $(call option,CORPUS,corpus) $(call option,SYSTEM,system) $(call option,SEED,seed) \
	$(call option,DEVICE,device) $(call option,SETTINGS,settings) $(call option,TEXT,text) $(call option,GRID,grid) \
	$(call option,SCHEDULER,scheduler) $(call option,PARTS,parts) $(if $(filter-out 0,$(FORCE)),--force)
extras = $(addprefix $(VENV)/.has-,$(1))
BASE := $(call extras,train test $(EXTRAS) $(if $(filter gpu jax-cpu pytensor,$(DEVICE)),gpu))
STEPS := all data pretrain windows train tables check-tables audit verify experiments grid errors label-check taggers

.PHONY: $(STEPS) install publish teacher qsample bench gpu-check test lint lock help
.NOTPARALLEL:
.PRECIOUS: $(VENV)/.has-%

$(STEPS): $(BASE)
	@$(RUN) $@

install: $(BASE)

publish: $(BASE)
	@$(RUN) publish
	@$(RUN) tables >/dev/null

teacher: $(BASE) $(call extras,teacher)
	@$(RUN) $@

qsample: $(BASE) $(call extras,qsample)
	@for corpus in $(or $(CORPUS),polnear webquotes); do $(RUN) --corpus $$corpus $@ && $(RUN) --corpus $$corpus tables || exit; done

bench: $(BASE) $(call extras,bench)
	@$(RUN) $@

# It installs nothing, so that it runs on a machine that is offline.
gpu-check:
	@$(if $(wildcard $(BIN)/python),$(BIN)/python,$(PYTHON)) -m experiments.gpu_check $(call option,DEVICE,device)

test: $(BASE)
	$(BIN)/python -m pytest -q

lint: $(BASE) $(call extras,lint)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lock:
	uv pip compile setup.py --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet \
		| grep -vE '^(nvidia-|triton|cuda-)' > constraints.txt

help:
	@echo "$$HELP"

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "quotex needs Python 3.11 or later. Give PYTHON=path.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: setup.py constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[$*]"
	@touch $@
