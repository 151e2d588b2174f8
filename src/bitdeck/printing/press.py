"""Printing with the typst that is installed. The site has its own, in `site/static/typst_worker.js`."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from bitdeck.printing.job import Job, job_for, one_file
from bitdeck.printing.order import Order

TEMPLATE, FONTS = Path(__file__).with_name("pages.typ"), Path(__file__).with_name("fonts")


@cache
def _compiler() -> Callable[..., Any]:
    import typst  # here, so that the server can name this module's functions without loading typst

    # Only our own fonts, so that a page is the same on every computer and on the site.
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[FONTS])
    return partial(typst.compile, TEMPLATE, font_paths=fonts)


def _typeset(job: Job) -> list[bytes]:
    how = {"format": "png", "ppi": job.ppi} if job.ppi else {"format": "pdf", "pdf_tags": False}
    written = _compiler()(sys_inputs={"document": job.data}, **how)
    return written if isinstance(written, list) else [written]


def printed(order: Order) -> bytes:
    return one_file(order, _typeset(job_for(order)))


def preview(order: Order) -> list[bytes]:
    return _typeset(job_for(order, as_preview=True))
