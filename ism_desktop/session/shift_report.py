"""A shift, or any other choice of parts, as one HTML file to print."""

import base64
import time
from dataclasses import replace
from sqlite3 import Connection

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging import overlay
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.storage.history import part_pictures, queries
from ism_desktop.storage.history.database import history_folder
from ism_desktop.storage.history.queries import Filter
from ism_desktop.storage.pictures import encode_jpeg
from ism_desktop.storage.resources import render

_PICTURES, _PICTURE_PX, _EVENTS = 12, 360, 100


def shift_report(database: Connection, which: Filter, station: str, described: str) -> str:
    overview, pictures = queries.overview(database, which), []
    rejects = replace(which, verdict=Verdict.NG, purpose=Purpose.PRODUCTION)
    for part in queries.page(database, rejects, _PICTURES) if which.verdict in (None, Verdict.NG) else ():
        judged = part_pictures.as_judged(database, history_folder(), part)
        if judged and (picture := overlay.draw(judged, _PICTURE_PX)) is not None:
            pictures.append((part, base64.b64encode(encode_jpeg(picture)).decode()))
    words = {
        "title": tr("Shift report"),
        "total": tr("Total"),
        "yield": tr("Yield"),
        "simulated": tr("SIMULATED"),
        "over_time": tr("Yield over time"),
        "by_name": tr("Rejects by defect name"),
        "unnamed": tr("not named"),
        "latest": tr("Latest rejects"),
        "log": tr("Log"),
        "signed": (tr("Name"), tr("Date"), tr("Signature")),
    }
    return render(
        "shift.html",
        words=words,
        station=station,
        described=described,
        overview=overview,
        pictures=pictures,
        events=queries.latest_events(database, which, _EVENTS)[::-1],
        when=lambda seconds: time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)),
    )
