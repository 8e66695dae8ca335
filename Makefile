PYTHON ?= python3
BIN := .venv/bin
OLDEST := build/oldest/bin
PIP := $(BIN)/python -m pip
# The tests start hundreds of commands, which must neither compile again nor fight over the cores.
pytest = OPENBLAS_NUM_THREADS=1 $(1)/pytest -n auto --dist worksteal
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo lab test test-all test-oldest lint bench

demo: .venv/.core
	$(BIN)/physics-lab run scenarios

lab: .venv/.core
	$(BIN)/physics-lab serve

test: .venv/.dev
	$(call pytest,$(BIN)) -m "not slow"

test-all: .venv/.dev
	$(call pytest,$(BIN))

# Numba keeps the kernels of only one of its versions in a folder.
test-oldest: build/oldest/.installed
	NUMBA_CACHE_DIR="$(CURDIR)/build/oldest/kernels" $(call pytest,$(OLDEST)) -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# In an environment of its own, since nothing else needs the programs that it is compared with.
# The first release is one of those, and it needs Pebble.
bench:
	$(PYTHON) -m venv build/bench
	build/bench/bin/python -m pip install --quiet --editable . compas_cra pebble
	build/bench/bin/python -m benchmarks.speed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "physics-lab needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml | $(BIN)/python
	$(PIP) install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(PIP) install --quiet --no-compile --editable ".[dev]"
	touch $@ .venv/.core

# The oldest PyBullet has no wheel, so the first run compiles it, and uv keeps the result.
build/oldest/.installed: pyproject.toml .ci/oldest.py
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info[:2] != (3, 11) and "The oldest libraries need Python 3.11: make PYTHON=python3.11")'
	$(PYTHON) -m venv --clear build/oldest
	$(OLDEST)/python -m pip install --quiet uv
	$(OLDEST)/python .ci/oldest.py > build/oldest/pins.txt
	$(OLDEST)/uv pip install --quiet --python $(OLDEST)/python -r build/oldest/pins.txt --editable .
	touch $@
