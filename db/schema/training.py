"""Rated puzzles and achievements."""
