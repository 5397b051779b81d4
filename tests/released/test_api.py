"""The API still takes and gives all that openapi-v1.json promised. Additions are allowed.

To promise those too, replace that file with what `/api/v1/openapi.json` says, less its `servers`.
"""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from bot.web.v1.description import description

RELEASED = json.loads(Path(__file__).with_name("openapi-v1.json").read_text(encoding="utf-8"))
COMPARED_APART = {"title", "description", "properties", "items", "required", "enum"}


def breaches(today):
    """Where a program that was written for the released description could now fail."""
    old, new = operations_of(RELEASED), operations_of(today)
    found = [f"{name} is gone" for name in old.keys() - new.keys()]
    for name in old.keys() & new.keys():
        for part, schema in old[name].items():
            found += changes(f"{name} {part}", schema, new[name].get(part), is_taken=not part.isdigit())
    if today["components"]["securitySchemes"] != RELEASED["components"]["securitySchemes"]:
        found.append("the token is sent another way")
    return found


def operations_of(api):
    """For each, the schemas of its parameters, of its body, and of its answers by their status."""

    def schema_in(part):
        return spelled_out(part["content"]["application/json"]["schema"], api["components"]["schemas"])

    operations = {}
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            parameters = {f"{each['in']} {each['name']}": each for each in operation["parameters"]}
            parts = {status: schema_in(answer) for status, answer in operation["responses"].items()}
            parts["parameters"] = {
                "properties": {name: each["schema"] for name, each in parameters.items()},
                "required": [name for name, each in parameters.items() if each["required"]],
            }
            parts["body"] = schema_in(operation["requestBody"]) if "requestBody" in operation else {}
            operations[f"{operation['operationId']} ({method} {path})"] = parts
    return operations


def spelled_out(schema, named):
    if isinstance(schema, list):
        return [spelled_out(each, named) for each in schema]
    if not isinstance(schema, dict):
        return schema
    referred = named[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return {key: spelled_out(value, named) for key, value in (referred | schema).items() if key != "$ref"}


def changes(place, old, new, is_taken):
    if new is None:
        yield f"{place} is gone"
        return
    for keyword in (old.keys() | new.keys()) - COMPARED_APART:
        was, now = old.get(keyword), new.get(keyword)
        if keyword == "anyOf" and was and now and len(was) == len(now):
            for old_choice, new_choice in zip(was, now, strict=True):
                yield from changes(place, old_choice, new_choice, is_taken)
        elif now != was and not (is_taken and is_wider(keyword, was, now)):
            yield f"{place} has another {keyword}"
    if not set(old.get("enum", ())) <= set(new.get("enum", ())) or ("enum" in new and "enum" not in old):
        yield f"{place} has lost a value"
    were_required, are_required = set(old.get("required", ())), set(new.get("required", ()))
    for name in are_required - were_required if is_taken else were_required - are_required:
        yield f"{place}.{name} is {'required' if is_taken else 'optional'}"
    for name, field in old.get("properties", {}).items():
        yield from changes(f"{place}.{name}", field, new.get("properties", {}).get(name), is_taken)
    if "items" in old:
        yield from changes(place, old["items"], new.get("items"), is_taken)


def is_wider(keyword, was, now):
    if keyword in ("minimum", "minItems"):
        return now is None or (was is not None and now < was)
    if keyword in ("maximum", "maxItems"):
        return now is None or (was is not None and now > was)
    return False


def with_change(path, value):
    """The released description, with something else at one place. None removes what is there."""
    *parents, last = path.split()
    changed = part = deepcopy(RELEASED)
    for key in parents:
        part = part[key]
    if value is None:
        del part[last]
    else:
        part[last] = value
    return changed


def test_the_api_takes_and_gives_all_that_it_did():
    assert breaches(description()) == []


@pytest.mark.parametrize(
    ("path", "value", "breach"),
    [
        ("paths /ladder", None, "read_ladder (get /ladder) is gone"),
        ("paths /games get parameters", [], "parameters.query limit is gone"),
        ("paths /shots post responses 409", None, "409 is gone"),
        ("components schemas Position properties row", None, "ships.cells.row is gone"),
        ("components schemas Outcome properties guesses type", "string", "guesses has another type"),
        ("components schemas Outcome required", [], "is_over is optional"),
        ("components schemas Error properties code enum", ["busy"], "code has lost a value"),
        ("components schemas Aims properties shots maxItems", 50, "shots has another maxItems"),
        ("components schemas OpenGames required", ["open", "rows"], "rows is required"),
    ],
)
def test_a_breach_is_noticed(path, value, breach):
    assert breach in "\n".join(breaches(with_change(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("components schemas Game properties began_at", {"type": "integer"}),
        ("components schemas OpenGames properties rows", {"type": "integer"}),
        ("components schemas Aims properties shots maxItems", 200),
        ("components schemas Outcome properties result enum", ["miss", "hit", "sunk", "mine"]),
    ],
)
def test_an_addition_is_allowed(path, value):
    assert breaches(with_change(path, value)) == []
