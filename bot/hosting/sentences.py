"""Finds the sentences in the source. Before Python 3.12, Babel's own search misses those inside f-strings."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

KEYWORDS = {"_": 1, "Message": 1, "ngettext": 2, "Plural": 2, "pgettext": 2}  # How many texts each begins with.
NOTE = "# Translators:"


class Sentence(NamedTuple):
    text: str | tuple[str, ...]  # A plural has two forms.
    context: str | None
    notes: list[str]


def sentences_in(file: Path) -> Iterator[Sentence]:
    source = file.read_text(encoding="utf-8")
    lines = source.splitlines()
    statements = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt))
    # A note stands above its call, or above the statement that holds it. Inner statements come last, and win.
    starts = {call: statement.lineno for statement in statements for call in _calls_in(statement)}
    for call in sorted(starts, key=lambda call: (call.lineno, call.col_offset)):
        keyword = ast.unparse(call.func)
        texts = [str(each.value) for each in call.args[: KEYWORDS[keyword]] if isinstance(each, ast.Constant)]
        if len(texts) != KEYWORDS[keyword]:
            continue
        context = texts.pop(0) if keyword == "pgettext" else None
        notes = _note_above(lines, call.lineno) or _note_above(lines, starts[call])
        yield Sentence(texts[0] if len(texts) == 1 else tuple(texts), context, notes)


def _calls_in(statement: ast.stmt) -> Iterator[ast.Call]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in KEYWORDS:
            yield node


def _note_above(lines: list[str], line_number: int) -> list[str]:
    comment: list[str] = []
    for line in map(str.strip, reversed(lines[: line_number - 1])):
        if line.startswith(NOTE):
            return [" ".join([line.removeprefix(NOTE).strip(), *comment])]
        if not line.startswith("#"):
            break
        comment.insert(0, line.lstrip("# "))
    return []
