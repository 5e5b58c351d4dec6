PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench demo

run: .venv/run
	$(BIN)/streamlit run app.py --server.address 127.0.0.1 $(FLAGS)

test: .venv/test
	$(BIN)/pytest $(FLAGS)

lint: .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/bench
	$(BIN)/python -m benchmarks $(PARTS)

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
