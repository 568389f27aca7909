PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
DEMO := build/demo

CACHE ?= $(HOME)/.cache/granular_allennlp
MODELS := granular_allennlp/runtime/models

.PHONY: setup demo test lint models en en-speech

setup: .venv/installed

# The lock is complete, and AllenNLP's own pins must not be followed: hence --no-deps.
.venv/installed: requirements.txt setup.cfg setup.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

demo: setup
	$(BIN)/granular parse fixtures/story.txt --format brackets
	@mkdir -p $(DEMO)
	@echo "Training on the sample in fixtures/ (log: $(DEMO)/train.log)"
	@env -u GRANULAR_DATA OMP_NUM_THREADS=1 $(BIN)/allennlp train training_config/demo.jsonnet -s $(DEMO)/out --force \
		--include-package granular_allennlp > $(DEMO)/train.log 2>&1 \
		|| { tail -n 20 $(DEMO)/train.log; exit 1; }
	$(BIN)/granular export $(DEMO)/out/model.tar.gz $(DEMO)/bundle
	$(BIN)/granular parse fixtures/story.txt --model $(DEMO)/bundle

# The shipped models, from the corpora under GRANULAR_DATA. Each stage is kept in CACHE, and resumes.
models: en en-speech

en: $(CACHE)/en.done
en-speech: $(CACHE)/en_speech.done
en en-speech:
	$(BIN)/granular export $(basename $<)/model.tar.gz $(MODELS)/$@ --int8

# A finished stage is made again only if an earlier one is newer, and then it must start afresh.
CLEAR_IF_STALE = test ! -e $@ || rm -rf $@ $(basename $@)

$(CACHE)/en.done: $(CACHE)/wide_silver.done

$(CACHE)/wide_silver.done: $(CACHE)/en_wide.done
	$(CLEAR_IF_STALE)
	$(BIN)/granular export $(basename $<)/model.tar.gz $(CACHE)/wide_bundle --int8
	$(BIN)/python scripts/label_text.py $(CACHE)/wide_bundle $(basename $@) --shards 50
	touch $@

$(CACHE)/en_wide.done: $(CACHE)/silver.done

$(CACHE)/silver.done: $(CACHE)/teacher.done
	$(CLEAR_IF_STALE)
	$(BIN)/python scripts/label_text.py $(basename $<)/model.tar.gz $(basename $@) --shards 18
	touch $@

# AllenNLP writes an archive even when it is interrupted, so a stage has a file that says it is done.
$(CACHE)/%.done: | setup
	@test -d "$$GRANULAR_DATA" || { echo "Set GRANULAR_DATA to the corpora's folder"; exit 1; }
	$(CLEAR_IF_STALE)
	mkdir -p $(CACHE)
	export GRANULAR_DATA="$$(realpath "$$GRANULAR_DATA")"; cd $(CACHE) && \
		$(abspath $(BIN))/allennlp train $(abspath training_config/shipped/$*.jsonnet) -s $* \
		--include-package granular_allennlp $$(ls $*/training_state_* >/dev/null 2>&1 && echo --recover || echo --force)
	touch $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile
