"""Tournaments: running them, entering them, and moving them on as results come in."""
