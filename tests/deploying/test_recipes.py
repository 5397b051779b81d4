"""Each way to run the bot, by the manual's own commands."""

import json
import shlex

import pytest

from tests.deploying.programs import RELEASE_1_0, output_of, recipe, released_recipe
from tests.loopback.member import Member
from tests.process.support import free_port
from tests.process.whole_game import finish_game, fire_once, play_everything, start_game
from tests.support.games import grids

pytestmark = pytest.mark.slow


def plain_settings(discord, **more):
    return "".join(f"{name}={value}\n" for name, value in (discord.env | more).items())


def awkward_settings(discord, **more):
    """What Docker's and systemd's own parsers would misread."""
    lines = [f"MY_{name}='{value}'\r\nexport {name}=${{MY_{name}}} # mine" for name, value in discord.env.items()]
    return "\r\n".join([*lines, *(f"{name}={value}" for name, value in more.items())])


async def board_of(player):
    return grids((await player.slash("board")).text)


async def game_in_progress(discord):
    player = Member(discord)
    await fire_once(player, await start_game(player))
    return player, await board_of(player)


async def fire_again(player):
    await fire_once(player, await player.slash("board"))
    return await board_of(player)


async def check_backup_and_restore(host, way, player):
    backed_up = await board_of(player)
    await host.follow(way, "Back up")
    assert await fire_again(player) != backed_up
    await host.start_bot(recipe(way, "Restore"))
    assert await board_of(player) == backed_up
    assert await fire_again(player) != backed_up


def owners_in(folder):
    return {path.stat().st_uid for path in (folder, *folder.rglob("*"))}


async def test_docker(docker, discord):
    docker.check_out()
    docker.write_settings(awkward_settings(discord), "utf-16")
    await docker.start_bot(recipe("Docker", "Install"))
    await play_everything(Member(discord))
    assert (docker.volume / "battleship.db").exists()
    await docker.run("docker health battleship")  # On the image's own port.

    player, _ = await game_in_progress(discord)
    await check_backup_and_restore(docker, "Docker", player)
    assert owners_in(docker.volume) == {10001}  # Though root restored it.

    port = free_port()
    docker.write_settings(awkward_settings(discord, METRICS_PORT=port), "utf-16")
    await docker.start_bot(recipe("Docker", "Change a setting"))
    await docker.run("docker health battleship")
    assert f":{port}" in await docker.run("docker exec battleship battleship doctor")

    before = await board_of(player)
    await docker.start_bot(recipe("Docker", "Upgrade"))  # A new container on the same volume.
    assert await board_of(player) == before
    await finish_game(player, await player.slash("board"))

    await docker.run("docker stop battleship")
    assert "did not answer" in await docker.run("docker health battleship", expected_code=1)
    await check_that_compose_copies_the_settings(docker, "DATABASE_URL=sqlite:////tmp/outside-the-volume.db")
    refusal = await docker.run("docker run --rm -v data:/data battleship", expected_code=78)
    assert "DATABASE_URL from line 2 of /data/.env names /tmp/outside-the-volume.db" in refusal


async def check_that_compose_copies_the_settings(docker, line):
    docker.write_settings(f"POSTGRES_PASSWORD=secret\n{line}\n")
    copier = compose_services(docker)["settings"]
    volumes = [f"-v={volume['source']}:{volume['target']}" for volume in copier["volumes"]]
    program, *arguments = copier["entrypoint"]
    options = ["--rm", "-u", copier["user"], *volumes, "--entrypoint", program]
    await docker.run(shlex.join(["docker", "run", *options, "battleship", *arguments]))


def compose_services(host):
    config = output_of("docker-compose", "config", "--format=json", cwd=host.checkout, env=host.environment)
    return json.loads(config)["services"]


async def test_docker_from_the_release(docker, discord):
    docker.check_out(RELEASE_1_0)
    docker.write_settings(plain_settings(discord, DATABASE_URL="sqlite:///games.db", METRICS_PORT=free_port()))
    await docker.start_bot(released_recipe("Docker"))
    player, before = await game_in_progress(discord)

    docker.check_out()
    await docker.start_bot(f"docker stop battleship\ndocker rm battleship\n{released_recipe('Docker')}")
    assert await board_of(player) == before

    before = await fire_again(player)
    await docker.start_bot(recipe("Docker", "Upgrade"))
    assert await board_of(player) == before


async def test_systemd(linux, discord):
    linux.check_out()
    linux.write_settings(awkward_settings(discord), "utf-16")
    await linux.start_bot(recipe("systemd", "Install"))
    player, _ = await game_in_progress(discord)
    assert (linux.root / "var/lib/battleship/battleship.db").exists()
    await check_backup_and_restore(linux, "systemd", player)
    assert len(owners_in(linux.root / "var/lib/battleship")) == 1  # Though root restored it.

    before = await board_of(player)
    linux.write_settings(awkward_settings(discord, DATABASE_URL="sqlite:///battleship.db"))
    await linux.start_bot(recipe("systemd", "Change a setting"))
    assert "battleship.db (DATABASE_URL from line 7 of /var/lib/battleship/.env)" in linux.log
    assert await board_of(player) == before

    assert complaints_about_the_unit(linux) == ""
    await linux.run("echo Misspelt=yes | sudo tee -a /etc/systemd/system/battleship.service")
    assert "Misspelt" in complaints_about_the_unit(linux)


def complaints_about_the_unit(host):
    verify = ["systemd-analyze", "verify", f"--root={host.root}", "--recursive-errors=no", "battleship.service"]
    return output_of("sh", "-c", f"{shlex.join(verify)} 2>&1 || echo It failed.")


async def test_systemd_from_the_release(linux, discord):
    linux.check_out(RELEASE_1_0)
    linux.write_settings(plain_settings(discord))
    await linux.start_bot(released_recipe("systemd"))
    player, before = await game_in_progress(discord)

    linux.check_out()
    await linux.follow("systemd", "Before upgrading from 1.0.0")
    await linux.start_bot(recipe("systemd", "Upgrade"))
    assert await board_of(player) == before
    await check_backup_and_restore(linux, "systemd", player)


async def test_make_run_from_the_release(linux, discord):
    linux.check_out(RELEASE_1_0)
    linux.write_settings(awkward_settings(discord), "utf-16")
    await linux.start_bot_in_foreground(recipe("make run", "Install"))
    player, before = await game_in_progress(discord)

    await linux.press_ctrl_c()
    linux.check_out()
    await linux.start_bot_in_foreground(recipe("make run", "Upgrade"))
    assert await board_of(player) == before

    await linux.follow("make run", "Back up")
    assert await fire_again(player) != before
    await linux.press_ctrl_c()
    await linux.start_bot_in_foreground(recipe("make run", "Restore"))
    assert await board_of(player) == before


def test_compose_leaves_the_bots_settings_to_the_bot(docker, discord):
    docker.check_out()
    web = {"WEB_URL": "https://games.example # mine", "WEB_PORT": "${MY_PORT}"}
    docker.write_settings(awkward_settings(discord, POSTGRES_PASSWORD="secret", MY_PORT=8000, **web))
    bot = compose_services(docker)["bot"]
    database = {"DATABASE_URL": "postgresql://battleship@postgres/battleship", "PGPASSWORD": "secret"}
    assert bot["environment"] == database | {"WEB_HOST": "0.0.0.0"}
    assert [(port["host_ip"], port["target"]) for port in bot["ports"]] == [("127.0.0.1", 8000)]
    assert [(volume["source"], volume["target"]) for volume in bot["volumes"]] == [("data", "/data")]
    assert bot["depends_on"]["settings"]["condition"] == "service_completed_successfully"
