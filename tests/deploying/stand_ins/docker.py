"""Stands in for docker, by way of buildah. Usage: docker.py STATE_FOLDER PREFIX COMMAND...

The prefix keeps one test's images and containers apart from another's. Containers share this machine's network.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import psutil

STOP_TIMEOUT_S = 10  # Docker's own.


def buildah(*arguments):
    return subprocess.run(["buildah", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


class Docker:
    def __init__(self, state, prefix):
        self.state, self.prefix = Path(state), prefix
        (self.state / "volumes").mkdir(parents=True, exist_ok=True)

    def build(self, flag, tag, folder):
        buildah("bud", "-q", "--layers", "--format=docker", "--pull-never", flag, self._own(tag), folder)

    def run(self, *arguments):
        parser = argparse.ArgumentParser(allow_abbrev=False)
        for flag in ("-d", "--rm"):
            parser.add_argument(flag, action="store_true")
        for option in ("-u", "--restart", "--env-file", "--entrypoint"):
            parser.add_argument(option)
        parser.add_argument("--name", default="unnamed")
        parser.add_argument("-v", action="append", default=[])
        parser.add_argument("image")
        parser.add_argument("command", nargs=argparse.REMAINDER)
        given = parser.parse_args(arguments)

        buildah("from", "--pull-never", "--name", self._own(given.name), self._own(given.image))
        config = self._config(given.name)
        for folder in config["Volumes"]:  # buildah would mount a folder of its own over the one that is given.
            buildah("config", f"--volume={folder}-", self._own(given.name))
        entrypoint = [given.entrypoint] if given.entrypoint else config["Entrypoint"]
        options = [f"--volume={self._mount(given.name, volume)}" for volume in given.v]
        if given.u:
            options.append(f"--user={given.u}")
        if given.env_file:
            options += [f"--env={line}" for line in Path(given.env_file).read_text().splitlines()]
        container = {"options": options, "command": entrypoint + (given.command or config["Cmd"])}
        self._file(given.name, "json").write_text(json.dumps(container))
        if given.d:
            return self.start(given.name)
        code = self.exec(given.name, *container["command"])
        if given.rm:
            self.rm(given.name)
        return code

    def start(self, name):
        with self._file(name, "log").open("a") as log:
            process = subprocess.Popen(self._inside(name), stdout=log, stderr=log, start_new_session=True)
        self._file(name, "pid").write_text(str(process.pid))

    def exec(self, name, *command):
        return subprocess.run(self._inside(name, command)).returncode

    def health(self, name):
        """Not a command of Docker's, whose engine runs the check by itself."""
        form, *command = self._config(name)["Healthcheck"]["Test"]
        assert form == "CMD"
        return self.exec(name, *command)

    def stop(self, name):
        outermost = psutil.Process(int(self._file(name, "pid").read_text()))
        self._file(name, "pid").unlink()
        inside = outermost.children(recursive=True)
        next(process for process in inside if process.name() == "battleship").terminate()
        inside[0].wait(STOP_TIMEOUT_S)

    def restart(self, name):
        self.stop(name)
        self.start(name)

    def rm(self, name):
        assert not self._file(name, "pid").exists(), "The container is running."
        buildah("rm", self._own(name))

    def cp(self, source, destination):
        name, path = source.split(":")
        subprocess.run(["cp", buildah("mount", self._own(name)) + path, destination], check=True)

    def logs(self, name):
        print(self._file(name, "log").read_text())

    def _inside(self, name, command=None):
        container = json.loads(self._file(name, "json").read_text())
        own_processes = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc"]
        run = ["buildah", "run", *container["options"], self._own(name), "--"]
        return [*own_processes, *run, *(command or container["command"])]

    def _mount(self, name, volume):
        """A new named volume starts as a copy of the image's folder, with its owner."""
        source, target = volume.split(":", 1)
        if source.startswith("/"):
            return volume
        folder = self.state / "volumes" / source
        if not folder.exists():
            subprocess.run(["cp", "-a", buildah("mount", self._own(name)) + target, folder], check=True)
        return f"{folder}:{target}"

    def _config(self, name):
        return json.loads(buildah("inspect", "--type=container", self._own(name)))["Docker"]["config"]

    def _own(self, name):
        return f"{self.prefix}-{name}"

    def _file(self, name, kind):
        return self.state / f"{name}.{kind}"


if __name__ == "__main__":
    state, prefix, command, *arguments = sys.argv[1:]
    sys.exit(getattr(Docker(state, prefix), command)(*arguments))
