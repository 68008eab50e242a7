PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test test-live lint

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
