"""Reads and writes `.env`. A line that cannot be read stops the program, where python-dotenv would skip it."""

import os
import re
from collections.abc import Collection
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import webencodings
from dotenv import dotenv_values, set_key
from dotenv.parser import Binding, parse_stream

from bot.exits import Exit, Fatal
from bot.settings.home import home_folder

_WRONG_ENCODING = (
    "is not in the file's encoding, as happens when PowerShell's >> adds a line. "
    "Type it again in a text editor, and save the file as UTF-8"
)


class Line(NamedTuple):
    number: int
    name: str  # In capitals.
    value: str


def env_file() -> Path:
    return (home_folder() or Path()) / ".env"


def read_lines(setting_names: Collection[str]) -> list[Line]:
    """Every NAME=value in the file. Errors name a line by its number alone, since it may hold a secret."""
    file = env_file()
    if os.path.isdir(file):
        return []
    try:
        text = _read_text(file, errors="replace")
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not os.path.islink(file):
            return []
        raise Fatal(f"Cannot read {file.absolute()}: {error.strerror}.", Exit.BAD_SETTING) from None
    bindings = list(parse_stream(StringIO(text, newline=None)))
    defined = {*os.environ}
    for binding in bindings:
        if fault := _fault(binding, setting_names, defined):
            raise Fatal(f"Bad setting. Line {_number(binding)} of {file.absolute()} {fault}.", Exit.BAD_SETTING)
        defined.add(binding.key or "")
    expanded = dotenv_values(stream=StringIO(text, newline=None))
    return [
        Line(_number(binding), binding.key.upper(), (expanded[binding.key] or "") if "${" in value else value)
        for binding in bindings
        if binding.key and (value := binding.value) is not None
    ]


def write_secret(name: str, value: str) -> None:
    file = env_file()
    try:
        file.touch(mode=0o600)
        file.chmod(0o600)
        as_utf_8 = _read_text(file, errors="strict").encode()
        if as_utf_8 != file.read_bytes():
            file.write_bytes(as_utf_8)
        set_key(file, name, value, quote_mode="never")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "save it as UTF-8 first"
        raise Fatal(f"Cannot write {file.absolute()}: {cause}.", Exit.BAD_SETTING) from None


def _read_text(file: Path, errors: str) -> str:
    """PowerShell writes UTF-16 and Notepad may write UTF-8, each with a byte order mark."""
    text, _ = webencodings.decode(file.read_bytes(), "utf-8", errors)
    return str(text)


def _fault(binding: Binding, setting_names: Collection[str], defined: Collection[str]) -> str | None:
    name, value = binding.key or "", binding.value or ""
    if "\0" in binding.original.string or "\N{REPLACEMENT CHARACTER}" in name + value:
        return _WRONG_ENCODING
    # Docker takes a name without a value to mean "pass this one on".
    legal_name = r"[A-Z][A-Z0-9_]*" if binding.value is None else r"[A-Za-z0-9_.-]+"
    if binding.error or (name and not re.fullmatch(legal_name, name)):
        return "cannot be read. Write NAME=value, close any quote, and start a comment with #"
    if swallowed := next((other for other in setting_names if f"{other}=" in value), None):
        return f"runs on into {swallowed}. Give each setting a line of its own, and close any quote"
    if name.upper() not in setting_names:
        return None
    if re.search(r"[\x00-\x1f]", value.strip()):
        return "holds a line break or a backslash between double quotes. Keep it on one line, and write / for \\"
    if any(variable not in defined for variable in re.findall(r"\$\{([^}:]*)\}", value)):
        return "uses a ${VARIABLE} that is not set"
    return None


def _number(binding: Binding) -> int:
    """The parser counts the blank lines before a setting as part of it."""
    text = binding.original.string
    return binding.original.line + text.removesuffix(text.lstrip()).count("\n")
