"""A worker process: reads jobs from one pipe, and writes each one's result to another."""

import os
import pickle
import signal
import struct
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from bot.i18n.languages import speaking
from bot.streams import take_standard_input, take_standard_output

LENGTH = struct.Struct("!I")  # Comes before each message.


def framed(message: object) -> bytes:
    pickled = pickle.dumps(message)
    return LENGTH.pack(len(pickled)) + pickled


def serve(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # systemd signals every process of the bot, which still wants the answers that it is waiting for.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    source, answers = os.fdopen(take_standard_input(), "rb"), os.fdopen(take_standard_output(), "wb")
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read_until_the_bot_is_gone, args=(source, jobs), daemon=True).start()
    while True:
        answer = _answer(jobs.get())
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


def warm_up() -> None:
    """Loads what most jobs need."""
    import bot.ai.coach.analysis
    import bot.service.play.computer_play  # noqa: F401


def _read_until_the_bot_is_gone(source: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """However the bot ends, its end of the pipe closes. On a thread, that is noticed even in the middle of a job."""
    while len(header := source.read(LENGTH.size)) == LENGTH.size:
        jobs.put(source.read(LENGTH.unpack(header)[0]))
    os._exit(0)


def _answer(job: bytes) -> bytes:
    """The result and no error, or the other way round."""
    try:
        language, work = pickle.loads(job)
        with speaking(language):
            return framed((work(), None))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return framed((None, error))
