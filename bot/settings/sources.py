"""Where each setting was written, and what was written to no effect."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Self

from bot.settings.env_file import Line, env_file, read_lines

_FOR_COMPOSE = "POSTGRES_PASSWORD"
_FOR_THE_IMAGE = "DEFAULT_METRICS_PORT"  # As METRICS_PORT, it would override the host's `.env`.
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}


def unquoted(value: str) -> str:
    """`docker --env-file` and cmd's `set` keep the quotes that a shell would remove."""
    bare = value.strip()
    if len(bare) > 1 and bare[-1] == _CLOSING_QUOTES.get(bare[0]):
        return bare[1:-1].strip()
    return bare


@dataclass
class Sources:
    """Keyed by the settings' names in capitals. No warning holds a value, which may be a secret."""

    values: dict[str, str] = field(default_factory=dict, repr=False)
    places: dict[str, str] = field(default_factory=dict)
    overridden: dict[str, str] = field(default_factory=dict)  # Where `.env` says otherwise than the environment.
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def gather(cls, names: Collection[str]) -> Self:
        sources = cls()
        for line in read_lines(names):
            sources._take_line(line, names)
        for name, value in os.environ.items():
            if name.upper() in names and unquoted(value):
                sources._take_variable(name.upper(), value)
        sources._look_for_near_misses(names)
        if "METRICS_PORT" not in sources.values and (port := os.environ.get(_FOR_THE_IMAGE)):
            sources.values["METRICS_PORT"], sources.places["METRICS_PORT"] = port, _FOR_THE_IMAGE
        return sources

    def _take_line(self, line: Line, names: Collection[str]) -> None:
        place = f"line {line.number} of {env_file()}"
        if line.name in names:
            if line.name in self.places:
                self.warnings.append(f"{line.name} is set twice: {place} overrides {self.places.pop(line.name)}.")
                del self.values[line.name]
            if unquoted(line.value):
                self.values[line.name], self.places[line.name] = line.value, place
        elif line.name == "BATTLESHIP_HOME":
            self.warnings.append(f"BATTLESHIP_HOME on {place} is ignored. Set it in the environment.")
        elif line.name != _FOR_COMPOSE:
            guess = "".join(f" Did you mean {name}?" for name in get_close_matches(line.name, names, 1, 0.65))
            self.warnings.append(f"The name on {place} is not one of the bot's settings, so it is ignored.{guess}")

    def _take_variable(self, name: str, value: str) -> None:
        if name in self.values and unquoted(self.values[name]) != unquoted(value):
            self.overridden[name] = self.places[name]
            self.warnings.append(f"{name} in the environment overrides {self.places[name]}.")
        self.values[name], self.places[name] = value, "the environment"

    def _look_for_near_misses(self, names: Collection[str]) -> None:
        unset = [name for name in names if name not in self.values]
        for variable in os.environ:
            if variable.upper() not in names and (meant := get_close_matches(variable.upper(), unset, 1, 0.9)):
                self.warnings.append(f"{variable!r} in the environment is ignored. Did you mean {meant[0]}?")
        as_notepad_saves_it = env_file().with_name(".env.txt")
        if os.path.isfile(as_notepad_saves_it):
            self.warnings.append(f"{as_notepad_saves_it} is ignored. Name it .env, with nothing after that.")
