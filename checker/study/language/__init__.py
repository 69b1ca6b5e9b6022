"""The assertion language: its syntax, and its compiler into checks."""
