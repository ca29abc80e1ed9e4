PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
# hnswlib is compiled on installation. Tuned to this processor, it would crash on a cluster's older nodes.
PIP := HNSWLIB_NO_NATIVE=1 $(BIN)/python -m pip install --quiet

.PHONY: run simple test test-slow lint bench graph schema reference report install check-install

run: install
	$(BIN)/mentionvec run --cores $(CORES)

simple: install
	$(BIN)/mentionvec run --cores $(CORES) --keep-going --configfile config/simple.yaml

# A file's tests share a run, in order. OpenMP's threads must not spin while the other worker needs the core.
test: lint
	OMP_WAIT_POLICY=PASSIVE $(BIN)/pytest --numprocesses 2 --dist loadfile

# Schedulers, conda, kills and faults, on whole runs. docs/development.md says what they need.
test-slow: .venv/test.installed
	$(BIN)/pytest tests/slow $(ARGS)

lint: .venv/test.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

bench: .venv/bench.installed
	$(BIN)/snakemake --cores $(CORES) --quiet all
	$(BIN)/python -m benchmarks $(ARGS)

graph: install
	$(BIN)/snakemake --rulegraph --configfile config/paper.yaml | tred | dot -Tsvg > docs/rules.svg

schema: install
	$(BIN)/python -m mentionvec.suite.config.schema > workflow/schemas/config.schema.yaml

reference: schema
	$(BIN)/python docs/generate.py

# The committed tables and page, anew from the committed scores.
report: install
	$(BIN)/mentionvec stage render --folder reports/sample

install: .venv/installed

# As a user would: a fresh environment, the demo and `embed`, from a wheel and from a git URL. It takes a quarter hour.
check-install:
	PYTHON=$(PYTHON) tests/check_install.sh

# Where Python may not write bytecode, each of a run's jobs would otherwise compile the package again.
.venv/installed: envs/requirements.txt pyproject.toml $(wildcard src/mentionvec/pipeline/encoding/kernels/*.[ch])
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else "Need Python 3.11 to 3.13: set PYTHON=")'
	$(PYTHON) -m venv .venv
	$(PIP) -r envs/requirements.txt
	$(PIP) --no-deps --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/%.installed: envs/requirements-%.txt .venv/installed
	$(PIP) -r $<
	touch $@
