PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# A strict editable install links each file, which lets mypy see the package; a new file needs a
# new install, and shows as a change to its folder.
FOLDERS := $(shell find models streams -type d -not -name __pycache__)
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
	--config-settings editable_mode=strict --editable

.PHONY: demo test lint kafka schemas

demo: $(VENV)/installed
	$(BIN)/wirelens demo

test: $(VENV)/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

kafka:
	deploy/kafka/start.sh

schemas: $(VENV)/installed
	$(BIN)/python -m wirelens.streams.records.schemas docs/schemas

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt $(FOLDERS) | $(BIN)/pip
	@echo "Installing into $(VENV); the first time takes a few minutes."
	$(INSTALL) .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt $(FOLDERS) | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/installed
