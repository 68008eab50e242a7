PYTHON ?= python3
# NeMo Gym needs Python 3.13.14 or later.
GYM_PYTHON ?= python3.13
BIN := .venv/bin

.PHONY: install run test test-live test-cluster test-install test-trainers lint bench gallery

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

# Two Celery workers on loopback. Needs Postgres's server programs and redis-server.
test-cluster: install
	$(BIN)/python -m pip install --quiet --editable ".[cluster]"
	$(BIN)/pytest -m cluster

# A wheel and a git URL, each into a new environment. INSTALL_PYTHONS may name the interpreters.
test-install: install
	$(BIN)/pytest -m installing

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

# Side by side with the peers, each in an environment of its own. See docs/benchmarks.md.
bench: install .venv-curator/installed .venv-checkers/installed
	$(BIN)/python -m benchmarks $(ONLY)

.venv-curator/installed:
	$(PYTHON) -m venv .venv-curator
	.venv-curator/bin/pip install --quiet bespokelabs-curator==0.1.31
	touch $@

.venv-checkers/installed:
	$(PYTHON) -m venv .venv-checkers
	.venv-checkers/bin/pip install --quiet math-verify==0.9.0 nltk langdetect immutabledict \
		datasets jinja2 sacrebleu more-itertools requests
	.venv-checkers/bin/pip install --quiet --no-deps lm-eval==0.4.13
	touch $@

gallery: install
	$(BIN)/python docs/make_gallery.py
