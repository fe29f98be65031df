PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo playground page needs-node install test test-slow test-page lint check-deployment bench deploy invite new-invite connect check revoke rotate destroy

demo: install
	@$(BIN)/python -m playground.demo

# LOG reaches the shell through the environment, so a file's name may hold spaces and quotes.
playground: needs-node install node_modules
	@$(BIN)/python -m playground $${LOG:+"$$LOG"}

page: needs-node install
	@$(BIN)/python -m page.build dist/page

needs-node:
	@command -v node >/dev/null && command -v npm >/dev/null || { \
		echo "This needs Node and npm: https://nodejs.org. 'make demo' needs neither." >&2; \
		exit 1; }

install: .venv/.installed

.venv/.installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Podrank needs Python 3.11 or later: add PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --requirement requirements.txt --editable .
	touch $@

.venv/.with-%: .venv/.installed
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[$*]'
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

# Without npm, the tests that need Node are skipped.
NODE_MODULES := $(if $(shell command -v npm),node_modules)

test: .venv/.with-test $(NODE_MODULES)
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal -m 'not deployment and not slow and not page'

test-slow: .venv/.with-test $(NODE_MODULES)
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal -m slow

test-page: .venv/.with-test page
	$(BIN)/python -m pytest -m page

lint: .venv/.with-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --package scripts.deployment
	PYTHON=$(BIN)/python bash .ci/layers
	npx tsc
	npx tsc --project tsconfig.pages.json
	npx tsc --project tsconfig.playground.json

# What the deployment's tests install is fetched here, so that the tests themselves reach no other computer.
.venv/fetched: .venv/.installed terraform/versions.tf
	rm -rf $@ $@.part && mkdir $@.part && cp terraform/versions.tf $@.part
	terraform -chdir=$@.part init -backend=false -input=false >/dev/null
	$(BIN)/python -m pip wheel --quiet --wheel-dir $@.part/wheels --requirement requirements.txt hatchling
	mv $@.part $@

check-deployment: .venv/.with-test .venv/fetched
	$(BIN)/python -m pytest -m deployment

bench: .venv/.with-test .venv/.with-bench page
	$(BIN)/python -m bench

# PROJECT, REGION, CALLS_A_MINUTE and SHEET reach the script through the environment.
connect check: install
deploy invite new-invite connect check revoke rotate destroy:
	@PODRANK="$(CURDIR)/$(BIN)/podrank" $(PYTHON) -m scripts.deployment $@
