"""`ism-desktop history`."""

import argparse
import csv
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields

from ism_desktop.cli.console import check_output
from ism_desktop.storage import history_export, history_search
from ism_desktop.storage.history import history_folder, reading
from ism_desktop.storage.history_rows import TABLE_COLUMNS
from ism_desktop.storage.history_search import Filter
from ism_desktop.storage.tables import write_table


def run(options: argparse.Namespace) -> int:
    check_output(options.csv, ",".join(history_export.AUDIT_COLUMNS if options.audit else TABLE_COLUMNS))
    which = Filter(**{field.name: getattr(options, field.name) for field in fields(Filter)})
    with reading(history_folder()) as database:
        rows: Iterable[Sequence[object]]
        rows = (
            history_export.audit_rows(database, which) if options.audit else history_export.part_rows(database, which)
        )
        if options.csv:
            write_table(options.csv, rows)
        else:
            csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
        for first, last, cause in () if options.audit else history_search.gaps_among(database, which):
            print(f"Gap: the numbers {first} to {last} have no row, since {cause}.", file=sys.stderr)
        if options.pictures:
            count = history_export.copy_pictures(database, history_folder(), which, options.pictures)
            print(f"{count} pictures were copied to {options.pictures}.", file=sys.stderr)
    return 0
