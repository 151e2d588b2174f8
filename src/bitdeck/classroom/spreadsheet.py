"""Results as an .xlsx. It holds no formula, and no number as text, so any locale reads it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Sheet = tuple[str, Sequence[str], Iterable[Sequence[Any]]]  # its title, its columns' heads, and its rows


def spreadsheet(sheets: Iterable[Sheet]) -> bytes:
    import xlsxwriter

    written = BytesIO()
    with xlsxwriter.Workbook(written, {"in_memory": True}) as book:
        # Format 22 is a date and time in the reader's own style.
        dated = book.add_format({"num_format": 22})
        head = book.add_format({"bold": True, "text_wrap": True})
        for title, heads, rows in sheets:
            sheet = book.add_worksheet(title)
            for line, row in enumerate([heads, *rows]):
                for column, value in enumerate(row):
                    if isinstance(value, str):
                        sheet.write_string(line, column, value, None if line else head)
                    else:
                        sheet.write(line, column, value, dated if isinstance(value, datetime) else None)
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, len(heads) - 1, 20)
    return written.getvalue()
