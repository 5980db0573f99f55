PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: demo test lint lock

demo: .venv/.app
	$(BIN)/touchline demo

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.train node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings

lock: .venv/.dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header \
		--no-annotate pyproject.toml --output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.dev .venv/.train: .venv/.%: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) ".[dev,$*]"
	touch $@ .venv/.dev

node_modules: package-lock.json
	npm ci --silent
	touch $@
