"""How the program ends when it cannot go on."""

from enum import IntEnum


class Exit(IntEnum):
    """The codes of sysexits.h, so that a supervisor can tell what a restart may cure."""

    BAD_INPUT = 2
    UNREACHABLE = 69
    DATABASE = 74
    BAD_TOKEN = 77
    BAD_SETTING = 78


class Fatal(Exception):
    def __init__(self, message: str, code: Exit) -> None:
        super().__init__(message)
        self.code = code
