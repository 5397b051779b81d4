import asyncio
import subprocess
import sys

import pytest

SCRIPT = """
import os, threading
from bot.web.local import _on_each_enter

pressed = threading.Event()
threading.Thread(target=_on_each_enter, args=[pressed.set], daemon=True).start()
pressed.wait()
print(os.read(0, 1))
"""


@pytest.mark.slow
async def test_a_native_library_does_not_wait_behind_the_site_for_its_input():
    site = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SCRIPT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    site.stdin.write(b"\n")
    try:
        assert (await asyncio.wait_for(site.stdout.read(), 60)).strip() == b"b''"
    finally:
        site.stdin.close()
        await site.wait()
