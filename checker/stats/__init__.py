"""From the values of runs to true, false or unknown. Pure functions: no files, no randomness."""
