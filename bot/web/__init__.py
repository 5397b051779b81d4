"""The site: a third front end on the same service."""
