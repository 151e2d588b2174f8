"""All that is stored. A change here needs a migration; a test compares the two."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
)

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
    Column("room", Text, index=True),
    Column("hinted", Boolean, nullable=False, server_default=false()),
    Column("late", Boolean, nullable=False, server_default=false()),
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
    Column("wants_rematch", Boolean),
    Column("learner", Text),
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
    Column("same_as", Text, index=True),  # once merged: the key of the row that holds the progress
)


def _class_code() -> Column[str]:
    return Column("code", Text, ForeignKey("classes.code", ondelete="CASCADE"), primary_key=True)


def _needed(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


# `classroom/room.py` says what these mean.
classes = Table(
    "classes",
    metadata,
    Column("code", Text, primary_key=True),
    *_needed(Text, "teacher_hash projector_hash title language shuffle"),
    *_needed(Integer, "version activities round joined"),
    *_needed(Boolean, "locked paused typed_names shows_names shows_ranking"),
    *_needed(Double, "lesson_began_at activity_began_at taught_at"),
    Column("activity", JSON, nullable=False),
    Column("lesson", Text),
    Column("step", Integer),
    Column("projected", JSON),
    Column("resumed_at", Double, nullable=False, server_default="0"),
    Column("knocks", JSON, nullable=False, server_default="[]"),
)

pupils = Table(
    "pupils",
    metadata,
    _class_code(),
    Column("number", Integer, primary_key=True),
    *_needed(Text, "name token_hash"),
    Column("progress", JSON, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("tried_at", Double),
    Column("misses", Integer, nullable=False, server_default="0"),
    Column("just_missed", Boolean, nullable=False, server_default=false()),
    Column("joined_at", Double, nullable=False, server_default="0"),
    Column("arrived_at", Double, nullable=False, server_default="0"),
    Column("walked_off", Boolean, nullable=False, server_default=false()),
)

sittings = Table(
    "sittings",
    metadata,
    _class_code(),
    Column("round", Integer, primary_key=True),
    Column("table", Text, primary_key=True),
    Column("leg", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("contest", Boolean, nullable=False),
    Column("pupils", JSON, nullable=False),
    Column("began_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("results", JSON),
    Column("stand_ins", JSON, nullable=False, server_default="[]"),
)

answers = Table(
    "answers",
    metadata,
    Column("id", Integer, primary_key=True),
    *_needed(Text, "code game topic"),
    Column("pupil", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("correct", Boolean, nullable=False),
    Column("misconception", Text),
    Column("position", Text),
    ForeignKeyConstraint(["code", "pupil"], ["pupils.code", "pupils.number"], ondelete="CASCADE"),
    Index("ix_answers_pupil", "code", "pupil", "id"),
)

# A row for each deletion whose names SQLite's files may still hold.
wipes = Table("wipes", metadata, Column("id", Integer, primary_key=True))
