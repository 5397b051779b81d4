"""The Alembic revisions of this release, found without loading Alembic."""

from functools import cache
from pathlib import Path


def revisions_folder() -> Path:
    package = Path(__file__).parents[1]
    in_wheel = package / "_migrations"
    return in_wheel if in_wheel.is_dir() else package.parent / "migrations"


@cache
def known_revisions() -> tuple[str, ...]:
    """Newest first. Revisions are numbered, and each file's name starts with its number."""
    files = (revisions_folder() / "versions").glob("[0-9]*.py")
    return tuple(sorted((file.name.partition("_")[0] for file in files), reverse=True))
