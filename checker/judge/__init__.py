"""From runs to verdicts, and from verdicts to the content of results.json."""
