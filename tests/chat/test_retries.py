import pytest

from bot.chat.core.messenger import Refused
from bot.chat.core.retries import Patience, retry_board, retry_notice
from bot.service.core.log_errors import TryLater
from bot.service.jobs.scheduler import MOST_ATTEMPTS
from db.core.records import Job


def attempts_retried(retry, *arguments):
    for attempts in range(1, MOST_ATTEMPTS + 1):
        try:
            retry(Job("board", "1", 0, attempts=attempts), *arguments)
        except TryLater:
            continue
        return attempts - 1
    return MOST_ATTEMPTS


@pytest.mark.parametrize(
    ("patience", "refused", "attempts"),
    [
        (Patience.MINUTES, Refused.FORBIDDEN, 4),
        (Patience.AN_HOUR, Refused.FORBIDDEN, 60),
        (Patience.A_DAY, Refused.FORBIDDEN, MOST_ATTEMPTS),
        (Patience.MINUTES, Refused.CHANNEL_GONE, 0),
        (Patience.AN_HOUR, Refused.CHANNEL_GONE, 0),
        (Patience.A_DAY, Refused.CHANNEL_GONE, MOST_ATTEMPTS),
    ],
)
def test_a_refused_board_is_tried_for_as_long_as_it_is_worth(patience, refused, attempts):
    assert attempts_retried(retry_board, refused, patience) == attempts


def test_a_refused_notice_is_tried_for_a_few_minutes():
    assert attempts_retried(retry_notice) == 4
