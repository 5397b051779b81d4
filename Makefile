PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

# Without bytecode, every process that the tests start compiles the bot again. Idle BLAS threads only spin.
unexport PYTHONDONTWRITEBYTECODE
test test-slow: export OPENBLAS_NUM_THREADS = 1

.PHONY: run test test-slow lint catalogues lock

run: .venv/requirements.lock
	@$(BIN)/battleship

test: .venv/requirements-dev.lock
	$(PYTEST) -m "not slow"
	@echo "The slow tests were left out. To run them: make test-slow"

test-slow: .venv/requirements-dev.lock
	$(PYTEST) -m slow

lint: .venv/requirements-dev.lock
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/vulture

# Collects the sentences to translate. To begin a language: make catalogues NEW=it
catalogues: .venv/requirements-dev.lock
	$(BIN)/python -m bot.hosting.catalogues $(NEW)

# Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.lock
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		-c requirements.lock -o requirements-dev.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# A copy of the lock file records what is installed.
.venv/%.lock: %.lock pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This happens once, and takes a minute or so."
	$(BIN)/pip install -q --disable-pip-version-check -r $< -e .
	@cp $< $@
