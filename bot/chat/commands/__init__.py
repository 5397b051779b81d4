"""Slash commands and the buttons that belong to them. Each calls the service and returns a screen."""
