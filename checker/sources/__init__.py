"""Results that exist already: reading a table, and selecting its rows."""
