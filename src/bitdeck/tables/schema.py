"""All that is stored. A change here needs a migration; a test compares the two."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, MetaData, Table, Text, false

metadata = MetaData()


def _table_code() -> Column[str]:
    return Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)


tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("seed", Text, nullable=False),
    Column("host_hash", Text, nullable=False),
    Column("pace", Double, nullable=False),
    Column("lots", JSON),
    Column("version", Integer, nullable=False),
    Column("takebacks", Integer, nullable=False),
    Column("resigned", Integer),
    Column("rematch", Text),
    Column("changed_at", Double, nullable=False),
    Column("bot_due_at", Double, index=True),
    Column("shuffle", Text),
    Column("hints", Boolean),
    Column("work_it_out", Boolean, nullable=False, server_default=false()),
    Column("offer", JSON),
)

seats = Table(
    "seats",
    metadata,
    _table_code(),
    Column("seat", Integer, primary_key=True),
    Column("place", Integer, nullable=False),
    Column("bot", Text),
    Column("name", Text, nullable=False),
    Column("token_hash", Text),
    Column("return_hash", Text),
    Column("host", Boolean, nullable=False),
    Column("seen_at", Double, nullable=False),
)

moves = Table(
    "moves",
    metadata,
    _table_code(),
    Column("number", Integer, primary_key=True),
    Column("move", Text, nullable=False),
    Column("version", Integer, nullable=False),
)

# Moves that the rules refused, each after so many moves of the record.
refusals = Table(
    "refusals",
    metadata,
    _table_code(),
    Column("version", Integer, primary_key=True),
    Column("move", Text, primary_key=True),
    Column("after", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("refusal", Text, nullable=False),
)

learners = Table(
    "learners",
    metadata,
    Column("key", Text, primary_key=True),
    Column("progress", JSON, nullable=False),
    Column("seen_at", Double, nullable=False, index=True),
)
