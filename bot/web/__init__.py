"""The web board: a third front end on the same service."""
