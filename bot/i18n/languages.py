"""Which languages there are, and which one is being spoken. A language is one file in `locales/`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Words = TypeVar("Words")

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")

# Each request is a task with a context of its own, so two players' languages never mix.
_spoken: ContextVar[str] = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def cached_per_language(size: int = 64) -> Callable[[Callable[Arguments, Words]], Callable[Arguments, Words]]:
    """Like `lru_cache`, for a function whose result also depends on the language being spoken."""

    def decorate(say: Callable[Arguments, Words]) -> Callable[Arguments, Words]:
        @lru_cache(size)
        def say_in(_language: str, *args: Any, **kwargs: Any) -> Words:
            return say(*args, **kwargs)

        @wraps(say)
        def remembered(*args: Any, **kwargs: Any) -> Words:
            return say_in(_spoken.get(), *args, **kwargs)

        return remembered

    return decorate


@cache
def languages() -> tuple[str, ...]:
    """Codes such as `fr` and `pt_BR`, English first."""
    return (ENGLISH, *sorted(file.stem for file in LOCALES.glob("*.po")))


def closest_language(locale: str | None) -> str:
    """The language for a locale as Discord, a browser or a shell names it: `es-419`, `pt-br`, `de_AT.UTF-8`."""
    return _closest(locale or "", languages())


@lru_cache(maxsize=256)
def _closest(locale: str, offered: tuple[str, ...]) -> str:
    wanted = locale.partition(".")[0].replace("-", "_").lower()
    same_language = [code for code in offered if code.partition("_")[0] == wanted.partition("_")[0]]
    same_region = [code for code in same_language if code.lower() == wanted]
    return next(iter(same_region + same_language), ENGLISH)


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled in memory on first use, so that a checkout and a wheel need no build step."""
    if language == ENGLISH or language not in languages():
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
