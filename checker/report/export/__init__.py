"""`reprocheck table`: results as a table for a paper."""
