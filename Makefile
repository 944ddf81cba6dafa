PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
# DVC finds `voices` on the PATH. Not exported, or PYTHON would be looked up in the old .venv.
DVC := PATH="$(BIN):$$PATH" dvc

.PHONY: install run train test lint demo paper benchmark asked-for

install: .venv/installed

# An interpreter that is asked for replaces any other in .venv; the default one does not,
# unless .venv was never finished.
.venv/pyvenv.cfg: $(if $(filter-out file,$(origin PYTHON))$(if $(wildcard .venv/bin/pip),,no pip),asked-for)
	$(PYTHON) scripts/make_venv.py

.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	"$(BIN)/python" -m pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

run: install
	$(DVC) repro

train: install
	cd training && $(DVC) repro

test: install
	"$(BIN)/pytest"

lint: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-cache --no-logo

demo: install
	rm -rf scratch/demo
	"$(BIN)/voices" init scratch/demo --demo
	cd scratch/demo && $(DVC) repro && $(DVC) metrics show
	@echo "Open scratch/demo/report/characters/report.html"

paper: install
	$(DVC) repro normalise
	"$(BIN)/voices" paper

benchmark: install
	"$(BIN)/python" -m pip install --quiet -c constraints.txt -e ".[benchmark]"
	$(DVC) repro normalise
	"$(BIN)/python" -m benchmarks
