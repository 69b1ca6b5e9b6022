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
    # .ci/run installs Chromium with apt, as root.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Trust the checkout, which another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache/restore@v4
        with:
          path: .reprocheck
          key: reprocheck-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: reprocheck-
      - run: bash .ci/run
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: .reprocheck
          key: reprocheck-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Show the verdicts
        if: always() && hashFiles('reports/summary.md') != ''
        run: cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: reports/*.*
