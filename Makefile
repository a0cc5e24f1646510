define HELP
make                 data, pretrain, windows, train and tables, on FolhaQuotes
make CORPUS=globoquotes   the reproduction on the thesis's own corpus
make test            the tests
make install         .venv/, with .venv/bin/quotex; EXTRAS="gpu qsample large" adds to it

make data            fetch and verify the corpora, or take them from QUOTEX_DATA
make pretrain        skip-gram vectors; TEXT=folder adds your own text
make windows         candidates and their token windows
make train           one run; SYSTEM=joint trains the model behind `quotex extract`
make tables          render the stored runs; it needs no corpus and no training library
make publish         copy fresh runs from build/ to results/, embeddings/ and quotex/models/

make audit           the arithmetic of the thesis's printed numbers; it needs as little as `make tables`
make verify          retrain one seed, and hold it against the published figures
make experiments     every seed, fold, baseline and diagnostic run that is not up to date
make grid            cross-validate the grid of L2 weights, or the grid of settings in GRID=file
make breakdown       count stored predictions by kind of quotation, mention and distance
make errors          a page of mistakes in context
make label-check     a sheet of 50 random labels, for a person to judge
make taggers         retrain the POS and name taggers
make teacher         train the large model, and let it label more articles
make qsample         train and score QSample's three detectors
make bench           speed, against PyTorch and textacy; PARTS="training extraction textacy"
make gpu-check       compare a GPU with the CPU; it needs no corpus

make check-tables    fail if a generated table, figure or report is stale
make lint            ruff on all the code, and mypy on the source
make lock            bring constraints.txt up to date with setup.py, keeping its pins; it needs uv

Variables: CORPUS, SYSTEM, SEED, DEVICE (cpu, gpu, cuda0), SETTINGS=file, SCHEDULER=address, FORCE=1, PYTHON
endef
export HELP

# The first of these that runs. Theano itself needs 3.11, and training needs one of the three.
PYTHON ?= $(shell for v in 3.11 3.12 3.13; do python$$v -c "" 2>/dev/null && echo python$$v && exit; done; echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
# The environment's Python, once there is one. PYTHON may be a path with a space in it, or a command with arguments.
INTERPRETER = $(if $(wildcard $(BIN)/python),$(BIN)/python,$(if $(shell command -v "$(PYTHON)"),"$(PYTHON)",$(PYTHON)))
INSTALL = $(INTERPRETER) -I experiments/install.py $(VENV) $(EXTRAS)
TRAINING = train tables $(if $(filter gpu jax-cpu pytensor,$(DEVICE)),gpu)

option = $(if $($(1)),--$(2) "$($(1))")
RUN = $(BIN)/python -m experiments $(call option,CORPUS,corpus) $(call option,SYSTEM,system) $(call option,SEED,seed) \
	$(call option,DEVICE,device) $(call option,SETTINGS,settings) $(call option,TEXT,text) $(call option,GRID,grid) \
	$(call option,SCHEDULER,scheduler) $(call option,PARTS,parts) $(if $(filter-out 0,$(FORCE)),--force)
STEPS := all data pretrain windows train verify experiments grid breakdown errors label-check taggers
TABLE_STEPS := tables check-tables audit

.PHONY: $(STEPS) $(TABLE_STEPS) install publish teacher qsample bench gpu-check test lint lock help
.NOTPARALLEL:

$(STEPS):
	@$(INSTALL) $(TRAINING)
	@$(RUN) $@

$(TABLE_STEPS):
	@$(INSTALL) tables
	@$(RUN) $@

install:
	@$(INSTALL) $(TRAINING) test

publish:
	@$(INSTALL) $(TRAINING)
	@$(RUN) publish
	@$(RUN) tables >/dev/null

# Each of these two needs the extra of its own name.
teacher bench:
	@$(INSTALL) $(TRAINING) $@
	@$(RUN) $@

qsample:
	@$(INSTALL) $(TRAINING) qsample
	@for corpus in $(or $(CORPUS),polnear webquotes); do $(RUN) --corpus $$corpus $@ && $(RUN) --corpus $$corpus tables || exit; done

# It installs nothing, so that it runs on a machine that is offline.
gpu-check:
	@$(INTERPRETER) -m experiments.gpu_check $(call option,DEVICE,device)

test: install
	$(BIN)/python -m pytest -q

lint:
	@$(INSTALL) $(TRAINING) test lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# uv keeps the pins that it finds in its output. PyTorch's CUDA libraries are left to PyTorch.
lock:
	uv pip compile setup.py --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet \
		--output-file constraints.txt
	sed -E -i.old '/^(nvidia-|triton|cuda-)/d' constraints.txt && rm constraints.txt.old

help:
	@echo "$$HELP"
