PYTHON ?= python3
COURSE ?= docs/course
BIN := .venv/bin

.PHONY: run test test-browser lint bench demo site

run: .venv/run
	$(BIN)/python -m hosts.command $(FLAGS)

test: .venv/test
	$(BIN)/pytest --ignore tests/browser $(FLAGS)

test-browser: .venv/test
	$(BIN)/pytest tests/browser $(FLAGS)

lint: .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/bench
	$(BIN)/python -m benchmarks $(PARTS)

site: .venv/run
	$(BIN)/python -m hosts.command publish site --course $(COURSE)

demo: .venv/test
	$(BIN)/python -m docs.make_demo

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each of these files records that its packages are installed. Dependency groups need a recent pip.
.venv/run: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet "pip>=25.1" -r requirements.txt
	touch $@

.venv/test .venv/bench: .venv/run pyproject.toml
	$(BIN)/python -m pip install --quiet --group $(@F)
	touch $@
