"""Use cases: the only way from a front end to the rules, the computer and storage."""
