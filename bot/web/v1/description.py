"""The API's OpenAPI description, made from the types that its routes use."""

from functools import cache
from http import HTTPStatus
from inspect import getdoc
from typing import Any

from aiohttp import web
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from bot.web.core.rates import REQUESTS, TooOften
from bot.web.core.replies import json_response
from bot.web.core.site import BOT_API, SITE
from bot.web.v1.errors import STATUSES, Error, error_response
from bot.web.v1.operations import Operation
from bot.web.v1.routes import operations

Schema = dict[str, Any]

_ABOUT = (
    "Write a program that plays Battleship, and see how good it is. Every route needs a bot's token. "
    "Later releases may add routes, fields, error codes and kinds of game, and take nothing away."
)


_FIRST_GAME = "$response.body#/games/0/id"
_FROM_GAMES = {
    "read": {"operationId": "read_game", "parameters": {"id": _FIRST_GAME}},
    "fire": {"operationId": "fire", "requestBody": {"shots": [{"game": _FIRST_GAME, "row": 1, "column": 1}]}},
}
# Where an answer's ids can be used, by the name of its type.
_LINKS = {
    "Games": _FROM_GAMES,
    "Outcomes": {"read": {"operationId": "read_game", "parameters": {"id": "$response.body#/shots/0/game"}}},
}


class _WithoutTitles(GenerateJsonSchema):
    """A title for each field would make client generators invent a class for each."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


async def describe(http: web.Request) -> web.Response:
    site = http.app[SITE]
    try:
        site.rates.count(http, REQUESTS)
    except TooOften as error:
        return error_response(http, error)
    return json_response(description() | {"servers": [{"url": f"{site.url}{BOT_API}".rstrip("/")}]})


ROUTES = [web.get(f"/{BOT_API}openapi.json", describe), *(operation.route for operation in operations)]


@cache
def description() -> Schema:
    bodies = [each.takes["body"] for each in operations if "body" in each.takes]
    mode: JsonSchemaMode = "validation"
    shapes = [(shape, mode, TypeAdapter(shape)) for shape in (*bodies, *(each.gives for each in operations), Error)]
    _, definitions = TypeAdapter.json_schemas(
        shapes, ref_template="#/components/schemas/{model}", schema_generator=_WithoutTitles
    )
    paths: dict[str, Schema] = {}
    for operation in operations:
        paths.setdefault(f"/{operation.path}", {})[operation.method.lower()] = _described(operation)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Battleship", "version": "1", "description": _ABOUT},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(operation: Operation) -> Schema:
    summary, _, details = (getdoc(operation.handler) or "").partition("\n\n")
    answer = {"description": HTTPStatus.OK.phrase, "content": _json_of(operation.gives)}
    if links := _LINKS.get(operation.gives.__name__):
        answer["links"] = links
    described = {
        "operationId": operation.handler.__name__,
        "summary": summary,
        "description": details.replace("\n", " "),
        "parameters": [*_parameters(operation, "path"), *_parameters(operation, "query")],
        "responses": {"200": answer} | _errors(),
    }
    if "body" in operation.takes:
        described["requestBody"] = {"required": True, "content": _json_of(operation.takes["body"])}
    return described


def _parameters(operation: Operation, place: str) -> list[Schema]:
    if place not in operation.takes:
        return []
    schema = operation.takes[place].model_json_schema(schema_generator=_WithoutTitles)
    return [
        {"name": name, "in": place, "required": name in schema.get("required", ()), "schema": field}
        for name, field in schema["properties"].items()
    ]


def _errors() -> dict[str, Schema]:
    errors = {}
    for status in STATUSES.values():
        codes = " or ".join(f"`{code}`" for code, its_status in STATUSES.items() if its_status == status)
        errors[str(status)] = {"description": f"The code is {codes}.", "content": _json_of(Error)}
    return errors


def _json_of(shape: type) -> Schema:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{shape.__name__}"}}}
