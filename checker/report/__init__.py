"""Renderers: each turns results.json into something that a person or a CI system reads."""
