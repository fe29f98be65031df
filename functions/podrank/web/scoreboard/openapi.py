"""The OpenAPI description of the data routes. The replies' schemas come from the sections."""

from podrank.sections.fields import DAY, TEXT, Json
from podrank.web.scoreboard import data, pages


def _parameter(name: str, description: str, schema: Json) -> Json:
    return {"name": name, "in": "query", "description": description, "schema": schema}


def _counting(default: int) -> Json:
    return {"type": "integer", "minimum": 1, "default": default}


def _json_of(schema: str) -> Json:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}


def _text_of(mimetype: str) -> Json:
    return {mimetype: {"schema": TEXT.schema}}


_SELECTION = (
    _parameter("start", "Rate only the games from this day on", DAY.schema),
    _parameter("end", "Rate only the games up to this day", DAY.schema),
    _parameter("season", "Rate only this season's games", TEXT.schema),
    _parameter("title", "Rate only the games of this title, where titles are published", TEXT.schema),
)


def _get(summary: str, content: Json, *parameters: Json) -> Json:
    responses = {
        "200": {"description": summary, "content": content},
        "304": {"description": "If-None-Match matched the ETag"},
        "default": {"$ref": "#/components/responses/Error"},
    }
    return {"get": {"summary": summary, "parameters": [*_SELECTION, *parameters], "responses": responses}}


def description() -> Json:
    errors = "400 for a bad parameter, 404 for any link that does not work, 503 to try again later"
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Podrank scoreboard",
            "version": "1",
            "description": "Read-only. Numbers are not rounded. Later releases may add keys.",
        },
        "servers": [{"url": "."}],
        "paths": {
            "/ratings.json": _get("Standings and everything else but the history", _json_of("Ratings")),
            "/history.json": _get(
                "Each player's sum in each game, oldest first",
                _json_of("History"),
                _parameter("page", "From 1", _counting(1)),
                _parameter("per_page", f"At most {data.LARGEST_HISTORY_PAGE}", _counting(data.HISTORY_PAGE)),
            ),
            "/standings.csv": _get("The standings", _text_of("text/csv")),
            "/embed": _get(
                "A compact table for an iframe",
                _text_of("text/html"),
                _parameter("top", "How many players", _counting(pages.EMBEDDED_PLAYERS)),
                _parameter("theme", "Colours", {"enum": pages.THEMES, "default": pages.THEMES[0]}),
            ),
            "/badge.svg": _get(
                "A badge",
                _text_of("image/svg+xml"),
                _parameter("name", "A player; the leader if left out", TEXT.schema),
            ),
        },
        "components": {
            "responses": {"Error": {"description": errors, "content": _json_of("Error")}},
            "schemas": data.schemas(),
        },
    }
