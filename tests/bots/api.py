"""A client that talks to the API as a bot does."""

from bot.game.board.grid import cells_of, union


class Api:
    def __init__(self, address, http, token):
        self.address, self.http, self.token = address, http, token

    async def send(self, method, route, body=None, *, data=None, **headers):
        """A header that is None is left out."""
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        headers = {name: value for name, value in headers.items() if value is not None}
        url = f"{self.address}api/v1/{route}"
        response = await self.http.request(method, url, json=body, data=data, headers=headers, allow_redirects=False)
        await response.read()
        return response

    async def call(self, route, body=None):
        response = await self.send("POST" if body else "GET", route, body)
        assert response.status == 200, await response.text()
        return await response.json()

    async def begin(self, count=1):
        """Returns the open games' ids, newest first."""
        return [game["id"] for game in (await self.call("games", {"open": count}))["games"]]

    async def fire(self, *aims):
        return (await self.call("shots", {"shots": aims}))["shots"]

    async def shots_in(self, game_id):
        return (await self.call(f"games/{game_id}"))["shots"]


def aim(game_id, row=1, column=1):
    return {"game": game_id, "row": row, "column": column}


async def aims_at_the_fleet(service, game_id):
    fleet = union((await service.store.load(int(game_id))).game.layouts[1])
    return [aim(game_id, cell // 10 + 1, cell % 10 + 1) for cell in cells_of(fleet)]
