"""`ism-desktop history`."""

import argparse
import csv
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields

from ism_desktop.cli.console import check_output
from ism_desktop.storage.history import export, queries
from ism_desktop.storage.history.database import history_folder, reading
from ism_desktop.storage.history.queries import Filter
from ism_desktop.storage.history.rows import TABLE_COLUMNS
from ism_desktop.storage.tables import write_table


def run(options: argparse.Namespace) -> int:
    check_output(options.csv, ",".join(export.AUDIT_COLUMNS if options.audit else TABLE_COLUMNS))
    which = Filter(**{field.name: getattr(options, field.name) for field in fields(Filter)})
    with reading(history_folder()) as database:
        rows: Iterable[Sequence[object]]
        rows = export.audit_rows(database, which) if options.audit else export.part_rows(database, which)
        if options.csv:
            write_table(options.csv, rows)
        else:
            csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
        for first, last, cause in () if options.audit else queries.gaps_among(database, which):
            print(f"Gap: the numbers {first} to {last} have no row, since {cause}.", file=sys.stderr)
        if options.pictures:
            count = export.copy_pictures(database, history_folder(), which, options.pictures)
            print(f"{count} pictures were copied to {options.pictures}.", file=sys.stderr)
    return 0
