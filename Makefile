PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: install run test lint demo paper benchmark

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

run: install
	"$(BIN)/dvc" repro

test: install
	"$(BIN)/pytest"

lint: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

demo: install
	rm -rf scratch/demo
	"$(BIN)/voices" init scratch/demo --demo
	cd scratch/demo && "$(BIN)/dvc" repro && "$(BIN)/dvc" metrics show
	@echo "Open scratch/demo/report/characters/report.html"

paper: install
	"$(BIN)/dvc" repro normalise
	"$(BIN)/voices" paper

benchmark: install
	"$(BIN)/python" -m pip install --quiet -c constraints.txt -e ".[benchmark]"
	"$(BIN)/dvc" repro normalise
	"$(BIN)/python" -m benchmarks
