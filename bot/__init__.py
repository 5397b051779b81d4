"""Battleship for Discord."""
