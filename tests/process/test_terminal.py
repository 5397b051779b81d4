import os
import re
import select
import subprocess

import pytest

from tests.loopback.process import BATTLESHIP

pytestmark = pytest.mark.slow

UP, RIGHT, LEFT = b"\x1b[A", b"\x1b[C", b"\x1b[D"
EVERY_CELL = "".join(f"{row},{col}\n" for row in range(1, 6) for col in range(1, 8))


@pytest.mark.installed
async def test_a_piped_game_is_plain_and_repeats_with_a_seed(battleship):
    (code, first), (_, second) = [await battleship("play", 5, 7, 2, "--seed", 3, typed=EVERY_CELL) for _ in range(2)]
    assert code == 0
    assert first == second
    assert re.search(r"You have (won|lost)!\n\d+ guesses", first)
    assert "\x1b" not in first


async def test_the_end_of_input_keeps_the_game_and_a_new_one_discards_nothing(battleship):
    _, output = await battleship(
        "play", 5, 7, "--fleet", "four", "--opponent", "solo", "--origin", 0, typed="0,0\n?!\n"
    )
    assert "Incorrect input" in output
    assert "is kept" in (await battleship("play", typed="exit\n"))[1]
    _, output = await battleship("play", "--resume", typed="a0\nEXIT\n")
    assert "already fired at A0 (row 0, column 0)" in output
    assert "Exiting game – thank you for playing" in output
    code, output = await battleship("play", "--resume")
    assert code == 2
    assert "no unfinished game" in output


async def test_a_fleet_that_cannot_fit_is_refused(battleship):
    code, output = await battleship("play", 3, 3, 4)
    assert code == 2
    assert "At most 3 ships" in output


async def test_place_hint_review_and_house_rules(battleship):
    typed = "place\nplace A1h C1h\nplace A1h A1v\nhint\n1,1 2,2\nexit\n"
    _, output = await battleship("play", 5, 5, 2, "--turns", "salvo", "--spacing", "--opponent", "expert", typed=typed)
    for said in ("Your layout now: place ", "A  1 * * * . .", "overlaps", "Best shot: row ", "with hints"):
        assert said in output
    assert "Review: expert computer, 5×5, 2 guesses\nToo few shots" in (await battleship("play", typed="review\n"))[1]
    assert (
        "Review: solo hunt"
        in (await battleship("play", 5, 7, 1, "--opponent", "solo", typed=f"{EVERY_CELL}review\n"))[1]
    )


def test_a_person_can_edit_a_line_and_recall_the_last(environment, tmp_path):
    pty = pytest.importorskip("pty")
    pytest.importorskip("readline")
    keyboard, terminal = pty.openpty()
    arguments = [BATTLESHIP, "play", "--opponent", "solo"]
    settings = environment | {"TERM": "xterm", "NO_COLOR": "1", "INPUTRC": os.devnull}
    with subprocess.Popen(arguments, cwd=tmp_path, env=settings, stdin=terminal, stdout=terminal) as process:

        def reply_to(keys):
            os.write(keyboard, keys)
            reply = b""
            while b"exit): " not in reply.partition(b"\n")[2]:
                assert select.select([keyboard], [], [], 60)[0], reply
                reply += os.read(keyboard, 4096)
            return reply.decode()

        try:
            reply_to(b"")
            assert "B5 (row 2, column 5)" in reply_to(b"5" + LEFT + b"b\n")
            assert "C3 (row 3, column 3)" in reply_to(b"cx" + LEFT + b"3" + RIGHT + b"\x7f\n")
            assert "already fired at B5" in reply_to(UP + UP + b"\n")
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
