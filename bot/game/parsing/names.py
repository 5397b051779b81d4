"""A name as somebody typed it."""


def tidy_name(typed: str) -> str:
    """On one line, and without the characters that cannot be seen."""
    return " ".join("".join(each for each in typed if each.isprintable() or each.isspace() or each == "\u200d").split())
