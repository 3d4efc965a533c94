# Every target sets up .venv first if it must. The everyday ones work on your workspace, not on this checkout.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
LEARN := $(BIN)/learn
WHERE :=

include plainlearn/workspace/templates/everyday.mk

.PHONY: setup workspace first-run test stress test-release test-install test-anki test-sync test-plans test-cron test-model test-checker test-voice test-editors test-browser test-services test-extras lint format bench docs

$(filter-out study,$(EVERYDAY)): workspace
study: first-run

setup: $(VENV)/.installed ## Make the environment, and nothing else

workspace: setup
	@$(LEARN) init --starter --if-missing

# At a terminal, a plain `learn study` asks what to set up. With nobody to ask, it gets the samples.
first-run: setup
	@$(if $(ARGS),false,test -t 0 && test -t 1) || $(LEARN) init --starter --if-missing

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "plainlearn needs Python 3.11 or later; name one, as in: make PYTHON=python3.12 study")'
	@echo "Setting up $(VENV); this happens once." >&2
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@$(PIP) --editable '.[dictionary]'
	@touch $@

$(VENV)/.development: $(VENV)/.installed requirements-dev.txt
	@$(PIP) --editable '.[all]' --requirement requirements-dev.txt
	@touch $@

# Many tests start the command, and where Python is set to keep no bytecode each would compile it afresh.
# With worksteal, neighbouring tests share a worker and what it has loaded, and no worker is left alone with a long tail.
# The slowest test takes about 20 seconds, so one that reaches the time limit hangs.
test: $(VENV)/.development ## Run the tests
	@$(BIN)/python -m compileall -q plainlearn
	$(BIN)/python -m pytest --quiet --numprocesses=auto --maxprocesses=4 --dist=worksteal --timeout=180 $(ARGS)
	@command -v chromium >/dev/null || echo "The browser's tests were skipped. To run them, put chromium on your PATH: sudo apt-get install chromium"

stress: $(VENV)/.development ## Kill, crowd, starve and fuzz it at full size; `make test` has the short form
	STRESS=full $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 tests/stress $(wildcard tests/*/*fuzz*.py) \
		tests/collection/test_index.py tests/cli/test_scripts.py $(ARGS)

test-release: $(VENV)/.development ## Compare it with the first release over many long random runs
	RELEASE_SEEDS=$(or $(SEEDS),1-20) RELEASE_ROUNDS=4 $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 tests/project/test_differential.py $(ARGS)

test-install: $(VENV)/.development ## Install it from a wheel and from git, and set up a fresh clone
	$(BIN)/python -m pytest tests/project/real_installs.py $(ARGS)

test-anki: $(VENV)/.development ## Compare it with Anki's library at length, and simulate a year and an exam
	ANKI_SEEDS=24 $(BIN)/python -m pytest --capture=no tests/scheduling/test_against_anki.py \
		tests/scheduling/simulated_year.py tests/review/long_exam.py tests/exchange/anki/real_schedules.py \
		tests/exchange/anki/real_searches.py tests/exchange/anki/real_fields.py $(ARGS)

test-sync: $(VENV)/.development ## Sync three clones through 200 random rounds
	$(BIN)/python -m tests.sync.rounds $(ARGS)

test-plans: $(VENV)/.development ## Live through a plan on two clones, with a controlled clock
	$(BIN)/python -m pytest tests/plans/two_clones.py

test-cron: $(VENV)/.development ## Have Debian's real cron deliver a push (needs root and the cron package)
	$(BIN)/python -m pytest tests/reminders/real_cron.py tests/reminders/long_doctor.py

LLAMA_SERVER ?= llama-server
GGUF ?= $(VENV)/smollm.gguf
test-model: $(VENV)/.development $(GGUF) ## Try every use of a model against a real llama-server, and Ollama if OLLAMA names it
	LLAMA_SERVER='$(LLAMA_SERVER)' OLLAMA='$(OLLAMA)' GGUF='$(abspath $(GGUF))' $(BIN)/python -m pytest tests/tutor/real_model.py $(ARGS)

test-checker: $(VENV)/.development ## Download the checker of `learn proofread`, and try it
	$(BIN)/python -m pytest tests/proofreading/real_checker.py $(ARGS)

test-voice: $(VENV)/.development ## Have whisper transcribe what a real piper voice dictates (downloads both)
	@$(PIP) torch==2.13.0 transformers scipy
	$(BIN)/python -m pytest --capture=no tests/sound/real_voice.py $(ARGS)

test-editors: $(VENV)/.development ## Set up real editors with the manual's lines (those of nvim, hx and emacs on PATH)
	$(BIN)/python -m pytest tests/lsp/real_editors.py $(ARGS)

AXE := $(VENV)/node_modules/axe-core/axe.min.js
test-browser: $(VENV)/.development $(AXE) ## Try the site at length in Chromium (needs npm, and for HTTPS caddy and certutil)
	AXE='$(abspath $(AXE))' $(BIN)/python -m pytest $(wildcard tests/web/long_*.py tests/web/real_*.py) $(ARGS)

test-services: $(VENV)/.development ## Try real servers on loopback (those of ntfy, tinyproxy and microsocks on PATH)
	$(BIN)/python -m pytest tests/reminders/real_ntfy.py tests/workspace/real_proxies.py $(ARGS)

test-extras: $(VENV)/.development ## Install each extra alone, and have it do its job
	@$(PIP) uv
	$(BIN)/python -m pytest tests/workspace/real_extras.py $(ARGS)

$(AXE):
	npm install --silent --no-save --prefix $(VENV) axe-core@4.14.1

$(VENV)/smollm.gguf: | $(VENV)/.development
	@$(PIP) gguf huggingface_hub numpy
	$(BIN)/python tools/smollm_to_gguf.py $@.part && mv $@.part $@

lint: $(VENV)/.development ## Check style, types and import layers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.development ## Format the code
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

docs: $(VENV)/.development ## Write docs/reference/commands.md from the commands' help, and the JSON Schemas from the types
	$(BIN)/python -m tools.schemas
	$(BIN)/python -m tools.reference > docs/reference/commands.md

bench: $(VENV)/.development ## Measure speed and memory beside Anki's library, and the dictionary's coverage
	$(if $(ARGS),,$(BIN)/python -m benchmarks.dictionary)
	$(BIN)/python -m benchmarks $(ARGS)
