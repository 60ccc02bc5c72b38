"""What other programs read is named, and does not follow the order of a dataclass's fields."""

import json
import re
from contextlib import closing
from dataclasses import asdict, fields, make_dataclass

from ism_desktop.core.part_result import Correction, Part, Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.devices.plc_links import Signals
from ism_desktop.devices.plc_links.mqtt_messages import result_message, status_message
from ism_desktop.storage.history import export, queries, rows
from ism_desktop.storage.history.database import History
from tests.support import ROOT

VALUES = {
    "number": 7, "time": 1e9, "image": "a.png", "score": 51.5, "threshold": 40.0, "verdict": Verdict.NG,
    "x": 12.0, "y": 34.0, "reason": "why", "recipe": "plate", "version": 3, "shift": "B", "lot": "L1", "tag": 99,
    "purpose": Purpose.TEST, "simulated": True, "correction": Correction.DEFECT, "defect": "chip",
}  # fmt: skip


def reshaped(kind):
    """The class as a later programmer might leave it: in another order, and with one more field."""
    return make_dataclass(kind.__name__, [*((f.name, f.type) for f in reversed(fields(kind))), ("new", int, 0)])


def test_each_value_has_its_own_column_in_the_history_and_in_its_table(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "Part", kind := reshaped(Part))
    with closing(History(tmp_path)) as history:
        history.add_parts([kind(**VALUES)])
        assert history.database.execute(f"SELECT {', '.join(VALUES)} FROM parts").fetchall() == [(*VALUES.values(),)]
        assert list(queries.parts(history.database, queries.Filter())) == [kind(**VALUES)]
        header, row = (",".join(map(str, each)) for each in export.part_rows(history.database, queries.Filter()))
    assert header == (
        "part,time,image,score,threshold,verdict,x,y,reason,recipe,version,shift,lot,tag,purpose,simulated,"
        "correction,defect,picture"
    )
    assert row == f"7,{rows.iso_time(1e9)},a.png,51.5000,40.0000,NG,12,34,why,plate,3,B,L1,99,test,yes,defect,chip,"


def test_no_field_of_a_part_is_left_out_of_the_history():
    assert set(rows.COLUMNS) == {field.name for field in fields(Part)}


def test_no_statement_relies_on_the_order_of_a_tables_columns():
    unnamed = re.compile(r"INTO \w+ (VALUES|SELECT)|SELECT (\w+\.)?\*")
    sources = list((ROOT / "ism_desktop").rglob("*.py"))
    assert sources and [path.name for path in sources if unnamed.search(path.read_text(encoding="utf-8"))] == []


def test_an_mqtt_result_has_the_released_keys_in_their_order():
    sent = {name: value for name, value in VALUES.items() if name not in ("correction", "defect")}
    expected = sent | {"time": rows.iso_time(1e9), "station": "press"}
    assert result_message(reshaped(Part)(**VALUES), "press") == json.dumps(expected)


def test_an_mqtt_status_keeps_the_released_keys_and_gains_none_by_accident():
    released = (
        "online running ready source_ok simulated busy alarm warning message heartbeat recipe recipe_number version "
        "switching recipe_error last_number ok_count ng_count fault_count"
    )
    sent = json.loads(status_message(reshaped(Signals)(**asdict(Signals(recipe="plate", ng_count=4)))))
    assert (" ".join(sent), sent["recipe"], sent["ng_count"]) == (f"{released} blind", "plate", 4)
