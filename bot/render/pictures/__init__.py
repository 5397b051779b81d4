"""Boards, hints, reviews and replays as images. Every function here may run in several threads at once."""
