"""The baseline, not a benchmark: a FastAPI route that commits one row as durably as Bitdeck commits a move.

It takes `serve --port P --data DIR`, and runs on the same uvicorn, event loop and HTTP parser.
"""

import sqlite3
import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Row(BaseModel):
    version: int
    move: str


@app.get("/healthz")
async def healthz():
    return {"ok": True}


@app.post("/rows")
async def add_row(row: Row):
    with database:
        database.execute("INSERT INTO rows VALUES (?, ?)", (row.version, row.move))
    return {"version": row.version + 1}


if __name__ == "__main__":
    flags = dict(zip(sys.argv[2::2], sys.argv[3::2], strict=True))
    database = sqlite3.connect(Path(flags["--data"], "bare.sqlite3"))
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS rows (version, move)"
    )
    uvicorn.run(app, port=int(flags["--port"]), loop="asyncio", log_level="warning")
