"""Reviews that have been computed."""
