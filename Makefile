PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(wildcard src/qwirkle_rules/_kernel/*.py src/qwirkle_rules/_kernel/*.pxd)
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint docs bench weights asan soak mutate clean

demo: .venv/built
	@$(BIN)/python examples/quickstart.py

# The examples of one file share their names, so each file goes to one worker.
test: lint docs
	$(BIN)/python -c "import qwirkle_rules as qr; assert qr.backend() == 'compiled', \
	'The kernel did not compile. See why with: .venv/bin/pip install -v -e .'"
	$(BIN)/pytest -q -n auto --dist loadfile
	QWIRKLE_RULES_PURE=1 $(BIN)/pytest -q -n auto --dist loadfile -m "not once" --cov \
	--cov-fail-under=95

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
	OPENBLAS_NUM_THREADS=1 $(BIN)/python examples/train_network.py $* --into src/qwirkle_rules/bots/weights

asan: .venv/tools
	PYTHON=$(BIN)/python bash tools/asan.sh

soak: .venv/tools .venv/built
	$(BIN)/python tools/soak.py

mutate: .venv/tools .venv/built
	$(PIP_INSTALL) "mutmut==3.10.*"
	$(BIN)/python tools/mutate.py

clean:
	rm -rf .venv build dist src/*.egg-info src/qwirkle_rules/_kernel/*.so

$(BIN)/python:
	$(PYTHON) -m venv .venv

# The compiled kernel sits beside its source, so it is built again whenever that changes.
.venv/built: pyproject.toml setup.py $(KERNEL) | $(BIN)/python
	$(PIP_INSTALL) -e .
	@touch $@

.venv/tools: pyproject.toml | $(BIN)/python
	$(PIP_INSTALL) -e ".[dev]"
	@touch $@ .venv/built
