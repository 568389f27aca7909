PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
DEMO := build/demo

.PHONY: setup demo test lint

setup: .venv/installed

# The lock is complete, and AllenNLP's own pins must not be followed: hence --no-deps.
.venv/installed: requirements.txt setup.cfg setup.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

demo: setup
	@mkdir -p $(DEMO)
	@echo "Training on the sample in fixtures/ (log: $(DEMO)/train.log)"
	@env -u GRANULAR_DATA OMP_NUM_THREADS=1 $(BIN)/allennlp train training_config/demo.jsonnet -s $(DEMO)/out --force \
		--include-package granular_allennlp > $(DEMO)/train.log 2>&1 \
		|| { tail -n 20 $(DEMO)/train.log; exit 1; }
	$(BIN)/granular export $(DEMO)/out/model.tar.gz $(DEMO)/bundle
	$(BIN)/granular parse fixtures/story.txt --model $(DEMO)/bundle

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile
