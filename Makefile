PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: setup run test pytest lint lint-scripts bench screenshots

# With the tools for tests and benchmarks. `make run` installs only what the site needs.
setup: .venv/.installed-dev

run: .venv/.installed
	$(BIN)/kortkveld serve --lan $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Node, and so is no part of `make test`. CI runs it.
lint-scripts: .ci/node_modules/.package-lock.json
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs --max-warnings 0 accounts config games

# Side by side, since mypy alone would leave a core idle.
test: .venv/.installed-dev
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

# Tests that need PostgreSQL, Redis, nginx, Caddy, WebKit or Firefox run on request: make test ARGS=--services
pytest: .venv/.installed-dev
	@test -n "$$KORTKVELD_CHROMIUM" || command -v chromium-headless-shell || command -v chromium \
		|| command -v chromium-browser || command -v google-chrome || $(BIN)/playwright install chromium
	$(BIN)/pytest --numprocesses 3 $(ARGS)

bench: .venv/.installed-bench
	$(BIN)/python -m benchmarks

screenshots: .venv/.installed-dev
	$(BIN)/pytest tests/browser/screenshots.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kortkveld needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.installed-%: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) ".[$*]"
	@touch $@ .venv/.installed

.ci/node_modules/.package-lock.json: .ci/package-lock.json
	cd .ci && npm ci --no-audit --no-fund --ignore-scripts
