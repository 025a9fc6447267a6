PYTHON ?= python3

# Packages are compiled as they are first imported, and every later process reuses that.
unexport PYTHONDONTWRITEBYTECODE

OLDEST_NUMBA = $(shell sed -n 's/.*"numba>=\([0-9.]*\).*/\1/p' pyproject.toml)
WITH_KERNELS = game exact guessers climb people wordle

.PHONY: run serve test test-all kernels lint lint-js types clean

# Pass options like this: make run ARGS="--words my-words.txt"
run: .venv/installed
	.venv/bin/equilibrium fair $(ARGS)

serve: .venv/installed
	.venv/bin/equilibrium serve $(ARGS)

# Many tests wait on a clock or on another process, so three workers suit even two cores.
test: kernels
	.venv-test/bin/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)

# With the full sweeps of random seeds and the longest cases, and then the kernels on the oldest Numba.
test-all: .venv-oldest/installed
	EQUILIBRIUM_TEST_ALL=1 $(MAKE) test
	.venv-oldest/bin/python -m tests.compile_kernels
	.venv-oldest/bin/python -m pytest --numprocesses 2 $(addprefix tests/,$(WITH_KERNELS))

# Compiled once and cached, so that the tests' processes do not each compile them.
kernels: .venv-test/installed
	.venv-test/bin/python -m tests.compile_kernels

lint: .venv-test/installed
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy
	.venv-test/bin/lint-imports

# These need Node. The type declarations are written from the comments in hangman.js.
DECLARE = npx tsc equilibrium/app/static/hangman.js --allowJs --declaration --emitDeclarationOnly \
	--strict --target es2022 --module es2022 --moduleResolution bundler --skipLibCheck --outDir

lint-js: node_modules/installed
	npx biome ci
	npx tsc
	$(DECLARE) node_modules/declared
	diff equilibrium/app/types/hangman.d.ts node_modules/declared/hangman.d.ts

types: node_modules/installed
	$(DECLARE) equilibrium/app/types

clean:
	rm -rf .venv .venv-test .venv-oldest node_modules

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --no-compile --editable .
	touch $@

.venv-test/installed: pyproject.toml
	$(PYTHON) -m venv .venv-test
	.venv-test/bin/python -m pip install --quiet --no-compile --editable '.[test,lint]'
	touch $@

.venv-oldest/installed: pyproject.toml
	$(PYTHON) -m venv .venv-oldest
	.venv-oldest/bin/python -m pip install --quiet --no-compile --editable '.[test]' numba==$(OLDEST_NUMBA)
	touch $@

node_modules/installed: package.json
	npm install --no-audit --no-fund --no-package-lock --silent
	touch $@
