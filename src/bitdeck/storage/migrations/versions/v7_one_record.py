"""Merged codes lead to one learner, and a table knows whom its end counts for."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("learners", Column("same_as", Text))
    op.create_index("ix_learners_same_as", "learners", ["same_as"])
    op.add_column("seats", Column("learner", Text))
    for name in ("hinted", "late"):
        op.add_column("tables", Column(name, Boolean, nullable=False, server_default=false()))
