"""How long a job keeps trying a message that Discord refuses. The scheduler tries a failure again in any case."""

from enum import Enum, auto

from bot.chat.core.messenger import Refused
from bot.service.core.log_errors import TryLater
from bot.service.jobs.holds import OutOfReach
from bot.service.jobs.scheduler import PROMPT_ATTEMPTS
from db.core.records import Job

REFUSALS_OUTWAITED = 4  # Attempts, which take over two minutes: enough for an admin to finish changing permissions.


class Patience(Enum):
    """It depends on what else could bring the message."""

    MINUTES = auto()  # The next move draws it anyway.
    AN_HOUR = auto()  # There may be no next move.
    A_DAY = auto()  # Nobody can play without it, and an admin may yet name another channel.


def may_outwait(job: Job, refused: Refused | None = None) -> bool:
    """Whether it is too early to give up on a place, or to turn to the next."""
    return refused is not Refused.CHANNEL_GONE and job.attempts <= REFUSALS_OUTWAITED


def retry_board(job: Job, refused: Refused | None, patience: Patience) -> None:
    """Raises for as long as another attempt is worth making."""
    if patience is Patience.A_DAY:
        raise TryLater("a board has nowhere to be shown")
    attempts = PROMPT_ATTEMPTS if patience is Patience.AN_HOUR else REFUSALS_OUTWAITED
    if refused is not Refused.CHANNEL_GONE and job.attempts <= attempts:
        raise OutOfReach("a board was refused")


def retry_notice(job: Job) -> None:
    """Raises for as long as another attempt is worth making."""
    if may_outwait(job):
        raise TryLater("a notice was refused")
