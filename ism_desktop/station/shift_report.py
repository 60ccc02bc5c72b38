"""A shift, or any other choice of parts, as one HTML file to print."""

import base64
import time
from dataclasses import replace
from sqlite3 import Connection

from ism_desktop.core import overlay
from ism_desktop.core.part import Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.core.wording import tr
from ism_desktop.storage import history_pictures, history_search
from ism_desktop.storage.history import history_folder
from ism_desktop.storage.history_search import Filter
from ism_desktop.storage.pictures import encode_jpeg
from ism_desktop.storage.resources import render

_PICTURES, _PICTURE_PX, _EVENTS = 12, 360, 100


def shift_report(database: Connection, which: Filter, station: str, described: str) -> str:
    overview, pictures = history_search.overview(database, which), []
    rejects = replace(which, verdict=Verdict.NG, purpose=Purpose.PRODUCTION)
    for part in history_search.page(database, rejects, _PICTURES) if which.verdict in (None, Verdict.NG) else ():
        judged = history_pictures.as_judged(database, history_folder(), part)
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
        events=history_search.latest_events(database, which, _EVENTS)[::-1],
        when=lambda seconds: time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)),
    )
