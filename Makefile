PYTHON ?= python3
BIN := .venv/bin
OLDEST := build/oldest/bin
PIP := $(BIN)/python -m pip
HAS_PYBULLET := -c 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("pybullet"))'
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
bench:
	$(PYTHON) -m venv build/bench
	build/bench/bin/python -m pip install --quiet --editable . compas_cra
	build/bench/bin/python -m benchmarks speed

# A PyBullet that PYTHON already has, such as conda-forge's, saves compiling one.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "physics-lab needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(shell $(PYTHON) $(HAS_PYBULLET) && echo --system-site-packages) .venv

define COMPILING

PyPI has no build of PyBullet for this Python, so pip is now compiling it from C++.
That takes about six minutes on one core, once, and needs a C++ compiler and
Python's headers. To skip it, press Ctrl-C and take conda-forge's build:

    conda create -n lab -c conda-forge python=3.13 pybullet
    conda activate lab
    rm -r .venv
    make $(MAKECMDGOALS)

endef
export COMPILING

.venv/.pybullet: | $(BIN)/python
	@$(BIN)/python $(HAS_PYBULLET) \
	|| $(PIP) install --quiet --only-binary pybullet "pybullet>3.2.6" 2>/dev/null \
	|| { echo "$$COMPILING"; $(PIP) install pybullet; }
	@touch $@

.venv/.core: pyproject.toml | .venv/.pybullet
	$(PIP) install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | .venv/.pybullet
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
