"""A host with a checkout and a terminal. All that they write stays in the test's folder."""

import asyncio
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.deploying.programs import BASE_IMAGE, ROOT, STAND_INS, output_of, recipe
from tests.loopback.process import clean_environment
from tests.process.support import until

HOST_USER = 1000
COMMAND_TIMEOUT_S = 600


class Host:
    checkout: Path

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.name = f"{folder.parent.name}-{folder.name}".lower().replace("_", "")
        self.environment = clean_environment()
        self._terminal = folder / "terminal.log"

    def shell(self):
        return ["bash"]

    def check_out(self, release=None):
        """As `git pull` does, it leaves the host's own files alone. Without a release, the working tree."""
        self.checkout.mkdir(exist_ok=True)
        for entry in self.checkout.iterdir():
            if entry.is_dir() and entry.name != ".venv":
                shutil.rmtree(entry)
        files = "git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read"
        archive = f"git archive {release}" if release else files
        unpack = f"tar -x --touch -C {shlex.quote(str(self.checkout))}"
        output_of("bash", "-o", "pipefail", "-c", f"{archive} | {unpack}", cwd=ROOT)
        output_of("chown", "-hR", f"{HOST_USER}:{HOST_USER}", self.checkout)

    def write_settings(self, text, encoding="utf-8"):
        """Only its owner can read it, as when the bot has saved a token."""
        file = self.checkout / ".env"
        file.write_bytes(text.encode(encoding))
        file.chmod(0o600)
        os.chown(file, HOST_USER, HOST_USER)

    async def begin(self, commands):
        with self._terminal.open("a") as terminal:
            return await asyncio.create_subprocess_exec(
                *self.shell(),
                *("-exc", commands),
                cwd=self.checkout,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=terminal,
                stderr=terminal,
                start_new_session=True,
            )

    async def run(self, commands, expected_code=0):
        """Returns what they printed."""
        before = len(self.printed)
        code = await asyncio.wait_for((await self.begin(commands)).wait(), COMMAND_TIMEOUT_S)
        assert code == expected_code, self.printed[before:]
        return self.printed[before:]

    async def follow(self, way, step):
        return await self.run(recipe(way, step))

    async def start_bot(self, commands):
        """Runs commands that end with a newly started bot."""
        earlier = self.discord.sockets.get(0)
        await self.run(commands)
        await until(lambda: self.has_connected_since(earlier))

    def has_connected_since(self, earlier):
        return self.discord.sockets.get(0) not in (None, earlier)

    @property
    def printed(self):
        return self._terminal.read_text() if self._terminal.exists() else ""


class DockerHost(Host):
    def __init__(self, discord, folder):
        super().__init__(discord, folder)
        self.checkout, self._state, programs = folder / "checkout", folder / "docker", folder / "bin"
        self.volume = self._state / "volumes/battleship"
        programs.mkdir()
        docker = shlex.join([sys.executable, str(STAND_INS / "docker.py"), str(self._state), self.name])
        (programs / "docker").write_text(f'#!/bin/sh\nexec {docker} "$@"\n')
        (programs / "docker").chmod(0o755)
        self.environment["PATH"] = f"{programs}:{self.environment['PATH']}"

    @property
    def log(self):
        return "".join(file.read_text() for file in self._state.glob("*.log"))

    def close(self):
        subprocess.run(["docker", "stop", "battleship"], env=self.environment, capture_output=True)


class LinuxHost(Host):
    """An ordinary user with sudo, on a Debian of their own: a chroot that sees only its own processes."""

    def __init__(self, discord, folder):
        super().__init__(discord, folder)
        output_of("buildah", "from", "--pull-never", "--name", self.name, BASE_IMAGE)
        self.root = Path(output_of("buildah", "mount", self.name))
        self.checkout = self.root / "home/host/checkout"
        for file in ("etc/hosts", "etc/resolv.conf"):
            shutil.copy(f"/{file}", self.root / file)
        (self.root / "usr/local/bin/systemctl").write_bytes((STAND_INS / "systemctl.py").read_bytes())
        (self.root / "usr/local/bin/systemctl").chmod(0o755)
        (self.root / "etc/systemd/system").mkdir(parents=True, exist_ok=True)
        (self.root / "etc/sudoers.d/host").write_text("host ALL=(ALL) NOPASSWD: ALL\n")
        output_of("chroot", self.root, "useradd", "--create-home", "--uid", str(HOST_USER), "host")
        boot = 'mount -t proc proc proc; mount --rbind /dev dev; exec chroot . sh -c "echo up; sleep infinity"'
        unshare = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "sh", "-ec", boot]
        self._machine = subprocess.Popen(unshare, cwd=self.root, stdout=subprocess.PIPE)
        assert self._machine.stdout.readline() == b"up\n"
        (self._init,) = psutil.Process(self._machine.pid).children()
        self._in_foreground = None

    def shell(self):
        enter = ["nsenter", f"--target={self._init.pid}", "--mount", "--pid", "--root"]
        enter.append(f"--wd=/proc/{self._init.pid}/root/home/host/checkout")
        log_in = ["setpriv", "--reuid=host", "--regid=host", "--init-groups", "--reset-env"]
        return [*enter, *log_in, "bash"]

    async def start_bot_in_foreground(self, commands):
        earlier = self.discord.sockets.get(0)
        shell = self._in_foreground = await self.begin(commands)
        await until(lambda: self.has_connected_since(earlier) or shell.returncode is not None, COMMAND_TIMEOUT_S)
        assert shell.returncode is None, self.printed

    async def press_ctrl_c(self):
        group = psutil.Process(self._in_foreground.pid).children(recursive=True)
        os.killpg(self._in_foreground.pid, signal.SIGINT)
        await until(lambda: not any(process.is_running() for process in group))

    @property
    def log(self):
        journal = self.root / "var/log/battleship.log"
        return journal.read_text() if journal.exists() else self.printed

    def close(self):
        with suppress(psutil.NoSuchProcess):
            self._init.kill()
        self._machine.communicate()
        output_of("buildah", "rm", self.name)
