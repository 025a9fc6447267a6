PYTHON ?= python3

.PHONY: run test lint clean

# Pass options like this: make run ARGS="--words my-words.txt"
run: .venv/installed
	.venv/bin/equilibrium fair $(ARGS)

test: .venv-test/installed
	.venv-test/bin/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv-test/installed
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy
	.venv-test/bin/lint-imports

clean:
	rm -rf .venv .venv-test

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --editable .
	touch $@

.venv-test/installed: pyproject.toml
	$(PYTHON) -m venv .venv-test
	.venv-test/bin/python -m pip install --quiet --editable '.[test,lint]'
	touch $@
