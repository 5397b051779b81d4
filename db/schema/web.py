"""Links and sessions of the web board."""
