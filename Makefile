PYTHON ?= python3
BIN := .venv/bin
# The tests start hundreds of commands, which must neither compile again nor fight over the cores.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --dist worksteal
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo lab test test-all lint bench

demo: .venv/.core
	$(BIN)/physics-lab run scenarios

lab: .venv/.core
	$(BIN)/physics-lab serve

test: .venv/.dev
	$(PYTEST) -m "not slow"

test-all: .venv/.dev
	$(PYTEST)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# In an environment of its own, since nothing else needs the programs that it is compared with.
bench:
	$(PYTHON) -m venv build/bench
	build/bench/bin/python -m pip install --quiet --editable . compas_cra scipy
	build/bench/bin/python -m benchmarks.speed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "physics-lab needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[dev]"
	touch $@ .venv/.core
