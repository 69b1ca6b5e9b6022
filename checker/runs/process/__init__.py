"""The processes that do a run on this machine."""
