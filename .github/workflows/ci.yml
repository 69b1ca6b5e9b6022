name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's browsers and LaTeX with apt, as root.
    container: python:3.11-bookworm
    timeout-minutes: 60
    env:
      PIP_NO_CACHE_DIR: "1"
    steps:
      - uses: actions/checkout@v7
      - name: Trust the checkout, which another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/cache/restore@v6
        with:
          path: .reprocheck
          key: reprocheck-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: reprocheck-
      - name: Install PyTorch for the CPU, since PyPI's build brings gigabytes of CUDA libraries
        run: |
          python -m venv .venv
          .venv/bin/pip install --no-deps -c requirements.txt --index-url https://download.pytorch.org/whl/cpu torch
      - run: bash .ci/run
      - uses: actions/cache/save@v6
        if: always()
        with:
          path: .reprocheck
          key: reprocheck-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Show the verdicts
        if: always() && hashFiles('reports/summary.md') != ''
        run: cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: report
          path: reports/*.*
