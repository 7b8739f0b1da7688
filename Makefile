PYTHON ?= python3
BIN := .venv/bin
DEMO := build/demo
SHARED ?= ../shared/data

.PHONY: setup data demo test lint release benchmark

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev,dask]"
	touch $@

data: setup
	$(BIN)/kbuild data fetch

demo: data
	$(BIN)/kbuild build --dictionary webster --out $(DEMO)
	$(BIN)/kbuild pick desert --pos v --least pejorative --kb $(DEMO)

test: data
	[ "$$KBUILD_CONTEXT_MODEL" = none ] || $(BIN)/kbuild data fetch context-model
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

release: data
	$(BIN)/python scripts/release.py $(SHARED)

benchmark: data
	$(BIN)/python benchmarks/speed.py $(SHARED)
