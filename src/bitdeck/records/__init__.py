"""Reading, writing and replaying games. The format is in docs/reference/formats.md."""

from bitdeck.records.reading import MOST_BYTES, read_record
from bitdeck.records.record import BadRecord, Record

__all__ = ["MOST_BYTES", "BadRecord", "Record", "read_record"]
