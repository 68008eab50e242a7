PYTHON ?= python3
# NeMo Gym needs Python 3.13.14 or later.
GYM_PYTHON ?= python3.13
BIN := .venv/bin

.PHONY: install run test test-live test-trainers lint

install: .venv/installed

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

run: install
	$(BIN)/proofset build

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(BIN)/pytest -n auto

# A real webserver, daemon and browser. Needs chromium on the PATH.
test-live: install
	$(BIN)/pytest -m live -n 2

# Real TRL and NeMo Gym, each in an environment of its own. Gym's pins clash with Proofset's.
test-trainers: install .venv-trl/installed .venv-gym/installed
	$(BIN)/pytest -m trainers

.venv-trl/installed: pyproject.toml
	$(PYTHON) -m venv .venv-trl
	.venv-trl/bin/pip install --quiet torch==2.13.0 trl==1.21.0 transformers==5.27.1 --editable .
	touch $@

.venv-gym/installed:
	$(GYM_PYTHON) -m venv .venv-gym
	.venv-gym/bin/pip install --quiet nemo-gym==0.7.0
	touch $@
