PYTHON ?= python3
BIN := .venv/bin
PIP = $(BIN)/pip
TORCH := $(shell grep '^torch==' requirements.txt)
CPU_BUILDS := https://download.pytorch.org/whl/cpu

.PHONY: run test check check-installs test-lowest

run: .venv/app-ready
	$(BIN)/streamlit run app.py

# Three processes of one thread each: while one waits for the browser, the others have work.
test: .venv/tests-ready
	OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 3 --dist worksteal

# Only this needs Node, for the scripts' linter and type checker.
check: .venv/tests-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 check --error-on-warnings
	npx --yes --package typescript@7.1.2 tsc --project han/jsconfig.json

# Every extra resolves beside the pins, and each platform that the README names has wheels.
RESOLVE := $(BIN)/uv pip compile --quiet --only-binary :all:
check-installs: .venv/tests-ready
	$(RESOLVE) pyproject.toml --all-extras --constraint requirements.txt >/dev/null
	for platform in x86_64-manylinux_2_28 aarch64-manylinux_2_28 windows macos; do for python in 3.11 3.14; do \
		MACOSX_DEPLOYMENT_TARGET=14.0 $(RESOLVE) requirements.txt --python-platform $$platform \
			--python-version $$python >/dev/null || exit 1; \
	done; done
	MACOSX_DEPLOYMENT_TARGET=13.0 $(RESOLVE) pyproject.toml --python-platform macos >/dev/null

# The tests, on the lowest version of each dependency that pyproject.toml allows.
test-lowest: .venv/tests-ready
	$(BIN)/uv venv --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --python .venv/lowest --resolution lowest-direct -e '.[word2vec,transformers]' \
		$$(grep -ohE '^(captum|hatchling|hypothesis|openpyxl|playwright|psutil|pytest|python-bidi|pyyaml)==[0-9.]+' requirements.txt tests/requirements.txt)
	.venv/lowest/bin/python -m pytest

# On Linux, torch's default build brings gigabytes of CUDA. Try for the CPU build, briefly.
.venv/app-ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "han needs Python 3.11 to 3.14: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@if [ "$$(uname)" = Linux ]; then \
		$(BIN)/pip install --no-deps --retries 0 --timeout 5 --index-url $(CPU_BUILDS) $(TORCH) 2>/dev/null \
		|| echo "PyTorch's CPU builds can't be reached; taking the default build."; \
	fi
	$(PIP) install -r requirements.txt
	$(PIP) install --no-deps -e .
	touch $@

.venv/tests-ready: .venv/app-ready tests/requirements.txt
	$(PIP) install -r tests/requirements.txt
	@{ command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| $(BIN)/playwright install chromium \
		|| echo "No Chromium could be had, so the browser tests will be skipped."
	touch $@
