PYTHON ?= python3
BIN := .venv/bin
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
EXE := .exe
export PYTHONUTF8 := 1
else
export PATH := $(PATH):$(CURDIR)/.venv/tools/bin
endif

.PHONY: run install test-tools test test-quick lint docs reference neo4j

# Serve the shipped graphs. `make run ARGS="--port 9000"` passes options on.
run: .venv/serve.installed
	$(BIN)/wordpath serve $(ARGS)

# Training, and the tools for developing. Only the targets that need torch add its gigabytes.
install: .venv/dev.installed

# Java, Maven, Chromium, compose and WordNet, where they are missing.
test-tools: .venv/torch.installed
	bash scripts/fetch_test_tools.sh

test: test-tools
	$(BIN)/pytest -n 2 $(ARGS)

# Needs no Java, browser or network. Without torch, it skips the tests of what needs torch.
test-quick: .venv/dev.installed
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

lint: .venv/torch.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Build the manual into site/. A broken link fails it.
docs: .venv/dev.installed
	$(BIN)/mkdocs build --strict

# Write docs/api.md and docs/commands.md again.
reference: .venv/torch.installed
	$(BIN)/python scripts/reference.py

neo4j:
	$(PYTHON) scripts/local_neo4j.py $(ARGS)

$(BIN)/pip$(EXE):
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("wordpath needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/serve.installed: pyproject.toml | $(BIN)/pip$(EXE)
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev.installed: pyproject.toml | $(BIN)/pip$(EXE)
	$(BIN)/pip install --quiet --editable '.[train,dev]'
	touch $@ .venv/serve.installed

.venv/torch.installed: .venv/dev.installed
	$(BIN)/pip install --quiet --editable '.[encoder]'
	touch $@
