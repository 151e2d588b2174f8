"""Devices that wait at a class's door, pupils who have walked off, and the end of the latest pause."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, false

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("classes", Column("resumed_at", Double, nullable=False, server_default="0"))
    op.add_column("classes", Column("knocks", JSON, nullable=False, server_default="[]"))
    op.add_column("pupils", Column("walked_off", Boolean, nullable=False, server_default=false()))
