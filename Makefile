PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo run doctor test lint bench

demo: $(VENV)/.with-demo
	$(BIN)/palaver demo

run doctor: $(VENV)/.with-postgres
	$(BIN)/palaver $@

test: $(VENV)/.with-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(VENV)/.with-dev $(VENV)/.with-learn
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv-bench/.ready
	.venv-bench/bin/python -m benchmarks $(ARGS)

$(VENV)/.with-%: pyproject.toml constraints.txt
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/python $(INSTALL) '.[$*]'
	touch $@

.venv-bench/.ready: pyproject.toml constraints.txt benchmarks/peers.txt
	test -d .venv-bench || $(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python $(INSTALL) '.[demo,learn,postgres]' --requirement benchmarks/peers.txt
	touch $@
