PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(shell find src/qwirkle_rules/_kernel -name '*.py' -o -name '*.pxd')
QUIETLY := --quiet --disable-pip-version-check
PIP_INSTALL := $(BIN)/python -m pip install $(QUIETLY)
FREE_THREADED ?= python3.14t
TESTS ?= tests
SECONDS_EACH ?= 120

.PHONY: demo test test-compiled test-pure lint docs bench weights asan soak fuzz mutate wheel threads pyodide lowest clean

demo: .venv/built
	@$(BIN)/python examples/quickstart.py

# The two runs go side by side, each in one process. Hypothesis also draws the literals of whichever
# modules are loaded, so a seeded test repeats itself only after the same tests.
test: lint docs
	$(MAKE) -j2 test-compiled test-pure

test-compiled: .venv/tools .venv/built
	$(BIN)/python -c "import qwirkle_rules as qr; assert qr.backend() == 'compiled', \
	'The kernel did not compile. It needs a C compiler and the headers of Python (python3-dev). ' \
	'Build it again, and see why it fails, with: .venv/bin/pip install -v -e .'"
	$(BIN)/pytest -q

test-pure: .venv/tools .venv/built
	QWIRKLE_RULES_PURE=1 $(BIN)/pytest -q -m "not once" --cov --cov-fail-under=95

lint: .venv/tools .venv/built
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

docs: .venv/tools .venv/built
	$(BIN)/sphinx-build -q -W --keep-going -b html docs build/html

bench: .venv/tools .venv/built
	$(BIN)/python benchmarks/run.py

# Each network takes one core, so `make -j4 weights` trains them side by side.
weights: $(addprefix weights-,tiles_2 tiles_more cubes_2 cubes_more)

weights-%: .venv/tools .venv/built
	OPENBLAS_NUM_THREADS=1 $(BIN)/python examples/train_network.py $* \
	--into src/qwirkle_rules/bots/weights

asan: .venv/tools
	PYTHON=$(BIN)/python bash tools/asan.sh

soak: .venv/tools .venv/built
	$(BIN)/python -m tools.soak
	$(BIN)/python -m tools.soak --house-rules --games 44000 --replays 2200

fuzz: .venv/tools .venv/built
	$(PIP_INSTALL) atheris
	for reader in sheet save data board move results; do \
	$(BIN)/python -m tools.fuzz $$reader -max_total_time=$(SECONDS_EACH) || exit; done

mutate: .venv/tools .venv/built
	$(PIP_INSTALL) "mutmut==3.10.*"
	QWIRKLE_RULES_PURE=1 $(BIN)/mutmut run
	$(BIN)/mutmut results

# The wheel is built from the sdist, so a file that either lacks fails the check.
wheel:
	rm -rf dist
	$(PYTHON) -m venv --clear build/wheel
	build/wheel/bin/pip install $(QUIETLY) abi3audit build
	build/wheel/bin/python -m build
	build/wheel/bin/abi3audit --strict --summary dist/*-abi3-*.whl
	build/wheel/bin/pip install $(QUIETLY) dist/*.whl
	build/wheel/bin/python -m tools.check_wheel

threads:
	$(FREE_THREADED) -m venv --clear build/threads
	build/threads/bin/pip install $(QUIETLY) ".[testing]" pytest sybil
	build/threads/bin/python -m tools.check_wheel
	build/threads/bin/pytest -q tests/test_threads.py -k "not stack"
	build/threads/bin/python benchmarks/threads.py

pyodide: .venv/built
	rm -rf build/pyodide
	QWIRKLE_RULES_PURE=1 $(BIN)/python -m pip wheel $(QUIETLY) --no-deps --wheel-dir build/pyodide .
	$(BIN)/python -m pip download $(QUIETLY) --platform any --only-binary :all: \
	--dest build/pyodide attrs chardet filelock wcwidth
	npm install --silent --no-save --prefix build/pyodide pyodide
	node tools/pyodide.mjs build/pyodide tools/seeded_games.py > build/pyodide/games.txt
	$(BIN)/python tools/seeded_games.py | cmp - build/pyodide/games.txt
	@echo "The seeded games agree under Pyodide."

# Run it on Python 3.11, since the oldest NumPy has no wheel for the newest Python.
lowest:
	$(PYTHON) -m venv --clear build/lowest
	build/lowest/bin/pip install $(QUIETLY) packaging
	build/lowest/bin/python tools/floors.py > build/lowest/floors.txt
	build/lowest/bin/pip install $(QUIETLY) -c build/lowest/floors.txt setuptools Cython
	build/lowest/bin/pip install $(QUIETLY) -c build/lowest/floors.txt --no-build-isolation ".[suite]"
	build/lowest/bin/python -m tools.check_wheel
	build/lowest/bin/pytest -q $(TESTS)

clean:
	rm -rf .venv build dist src/*.egg-info src/qwirkle_rules/_kernel/*.so

# Where `venv` fails for want of Debian's python3-venv, it leaves a python behind, but no pip.
$(BIN)/pip:
	$(PYTHON) -m venv .venv

# The compiled kernel sits beside its source, so it is built again whenever that changes.
.venv/built: pyproject.toml setup.py $(KERNEL) | $(BIN)/pip
	$(PIP_INSTALL) -e .
	@touch $@

.venv/tools: pyproject.toml | $(BIN)/pip
	$(PIP_INSTALL) -e ".[dev]"
	@touch $@ .venv/built
