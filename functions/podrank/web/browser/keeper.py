"""The pages that only a log's keeper sees: its problems, the settings, and the workbooks to take away."""

from collections.abc import Callable
from datetime import datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from werkzeug.wrappers import Response as AnyResponse

from podrank.files.xlsx_tidy import write_tidy
from podrank.model.problems import BadSetting
from podrank.model.setting_kinds import FLAG, SETTINGS
from podrank.model.settings import Settings
from podrank.model.text import squash, tidy
from podrank.report.tidy import not_carried_over
from podrank.web.browser.opened import OpenedLog
from podrank.web.scoreboard.visit import page_asked

BLUEPRINT = "keeper"
_SHOWN_FIRST = ("Method", "Seasons", "Standings show", "Points for places", "Publish titles")
_NEED_A_HOST = ("Recalculate", "Publish")


def keeper_routes(log: OpenedLog, is_a_sheet: bool) -> Blueprint:
    blueprint = Blueprint(BLUEPRINT, __name__)
    useless = (*_NEED_A_HOST, *(() if is_a_sheet else ("Publish titles",)))
    offered = [setting for setting in SETTINGS if setting.name not in useless]

    def values() -> dict[str, str]:
        stored = {squash(name): value for name, value in (*log.own_settings, *log.settings)}
        return {setting.name: stored.get(squash(setting.name), "") for setting in offered}

    def settings_page(shown: dict[str, str], trouble: str = "") -> str:
        first = [setting for setting in offered if setting.name in _SHOWN_FIRST]
        others = [setting for setting in offered if setting not in first]
        choices = {setting.name: ("yes", "no") if setting.kind is FLAG else setting.kind.choices for setting in offered}
        context = {"first": first, "others": others, "choices": choices, "values": shown, "trouble": trouble}
        return render_template("browser/settings.html", defaults=Settings(), **context)

    @blueprint.get("/settings")
    def settings() -> str:
        return settings_page(values())

    @blueprint.post("/settings")
    def change_settings() -> AnyResponse | str:
        before, current = log.settings, values()
        typed = {name: tidy(request.form.get(name, value)) for name, value in current.items()}
        log.change([(name, value) for name, value in typed.items() if value != current[name]])
        if isinstance(refusal := log.outcome, BadSetting):
            log.settings = before
            return settings_page(typed, str(refusal))
        return redirect(url_for("scoreboard.home"), 303)

    @blueprint.post("/forget")
    def forget() -> AnyResponse:
        log.settings = []
        return redirect(url_for("scoreboard.home"), 303)

    @blueprint.get("/problems")
    def problems() -> str:
        found = log.report.log
        return render_template("browser/problems.html", log=found, page=page_asked(found.problems))

    @blueprint.get("/workbooks")
    def workbooks() -> str:
        return render_template("browser/workbooks.html", page=page_asked(not_carried_over(log.report.log)))

    @blueprint.get("/ratings.xlsx")
    def ratings_workbook() -> Response:
        from podrank.files.xlsx_writer import write_report

        return _download(f"{log.paths[0].stem} ratings.xlsx", lambda to: write_report(to, log.report, datetime.now()))

    @blueprint.get("/tidy.xlsx")
    def tidy_workbook() -> Response:
        return _download(f"{log.paths[0].stem} tidy.xlsx", lambda to: write_tidy(to, log.report.log))

    return blueprint


def _download(name: str, write: Callable[[Path], None]) -> Response:
    with TemporaryDirectory() as folder:
        write(path := Path(folder, "workbook.xlsx"))
        return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=name)
