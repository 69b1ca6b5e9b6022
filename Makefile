PYTHON ?= python3
# Studies run `python` from PATH, so put the environment first, as activating it would.
RUN = PATH="$(CURDIR)/.venv/bin:$$PATH"

.PHONY: verify test lint install

verify: install
	$(RUN) reprocheck verify claims/

test: install
	$(RUN) pytest -n auto --dist loadgroup

lint: install
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

install: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@
