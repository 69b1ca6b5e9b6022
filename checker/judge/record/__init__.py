"""Builds the content of results.json from verdicts and runs."""
