"""A link opens although the end of a sentence, or a chat's markup, was pasted with it."""

import secrets
from urllib.parse import quote

import pytest
from playwright.async_api import expect
from yarl import URL

from tests.support.games import ANN
from tests.web.browser import PHONE, button
from tests.web.support import on_sqlite_alone, secret_in, served

pytestmark = on_sqlite_alone()

TAILS = [".", ")", "/", ").", ",", "!", ">", '"', "]", "**", "_", "||", " ", "\n", "…", "。", "」です", "\u200b", "/)"]


async def opened(http, address, path, **headers):
    """Where a browser is sent, or None."""
    answer = await http.get(URL(f"{address}{path}", encoded=True), headers=headers, allow_redirects=False)
    return answer.headers.get("Location")


@pytest.mark.parametrize("path", ["invite/a-b_Q", "game/12", "review/12/0", "tournament/3", "privacy", "puzzle"])
async def test_a_page_opens_whatever_follows_its_address(address, http, path):
    for tail in TAILS:
        assert await opened(http, address, path + quote(tail)) == f"/{path}", tail
    assert await opened(http, address, path) is None


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        (").", "/"),
        ("leaderboard?table=daily&page=2).", "/leaderboard?table=daily&page=2"),
        ("leaderboard/?table=daily", "/leaderboard?table=daily"),
        ("game/12?!", "/game/12"),
        ("?frame_id=f-1&custom_id=", None),
        ("nowhere.", None),
        ("/elsewhere.example/", None),
    ],
)
async def test_only_what_follows_a_real_address_is_dropped(address, http, pasted, meant):
    assert await opened(http, address, pasted) == meant


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [("ships/game/1.", "/ships/game/1"), ("game/1.", "/ships/game/1"), ("ships).", "/ships/")],
)
async def test_under_a_path_whether_or_not_the_proxy_strips_it(service, http, pasted, meant):
    async with served(service, public_url="https://play.example/ships/") as address:
        assert await opened(http, address, pasted, Host="play.example") == meant


async def test_a_full_stop_after_the_sites_name(service, http):
    async with served(service, public_url="https://play.example/") as address:
        assert await opened(http, address, "", Host="play.example.") == "https://play.example/"


async def test_a_private_link_signs_in_whatever_follows_it(service, stranger):
    for tail in TAILS:
        secret = secret_in(await service.sign_in.new_link(ANN)) + quote(tail, safe="/).")
        assert (await stranger.send("POST", "api/session", {"secret": secret})).status == 200, tail


@pytest.mark.parametrize("last_byte", [0xFE, 0xFF])  # In the middle of a secret, these become - and _.
async def test_no_secret_ends_in_what_would_be_dropped(service, monkeypatch, last_byte):
    party = await service.parties.gather(ANN, 30)
    monkeypatch.setattr(secrets, "token_bytes", lambda size: bytes([0xFF] * ((size or 32) - 1) + [last_byte]))
    assert (await service.invitations.create(ANN, party.id))[-1].isalnum()
    assert (await service.sign_in.new_link(ANN))[-1].isalnum()


@pytest.mark.slow
async def test_an_invitation_from_the_end_of_a_sentence_is_accepted(service, address, open_page):
    party = await service.parties.gather(ANN, 30)
    page = await open_page(f"{address}invite/{await service.invitations.create(ANN, party.id)}).", PHONE)
    await button(page, "Play").tap(timeout=10_000)
    await expect(page.locator(".players li")).to_have_count(2)
