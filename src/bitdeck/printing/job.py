"""What typst sets for an order, and what becomes of its files, on the server and the site alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bitdeck import catalog, text
from bitdeck.draw import symbols
from bitdeck.printing.deck import PPI, as_images, deck
from bitdeck.printing.document import Document
from bitdeck.printing.exam import exam
from bitdeck.printing.options import DeckOptions, ExamOptions
from bitdeck.printing.order import Order
from bitdeck.printing.worksheet import worksheet

PREVIEW_PAGES, PREVIEW_PIXELS = 12, 900


class Job(NamedTuple):
    data: str  # for `pages.typ`
    ppi: int  # of a PNG for each page; 0 for one PDF


def _document(order: Order) -> Document:
    if isinstance(order.how, ExamOptions):
        return exam(order.tasks, order.how, order.seed, order.title, order.own)
    game = catalog.game(order.game)
    if isinstance(order.how, DeckOptions):
        return deck(game, order.rules, order.how, order.title)
    return worksheet(game, order.how, order.seed, order.title, order.sheet, order.own)


def job_for(order: Order, as_preview: bool = False) -> Job:
    """A preview has the first pages and the last."""
    with text.speaking(order.language), symbols.drawn_in(order.symbols):
        document = _document(order)
        if not as_preview:
            return Job(document.as_json(), PPI if order.is_zip else 0)
        pages = [page for page in document.pages if page.get("items") != ()]
        half = PREVIEW_PAGES // 2 if isinstance(order.how, DeckOptions) else 2
        shown = replace(document, pages=pages[:half] + pages[half:][-half:])
        return Job(shown.as_json(), round(PREVIEW_PIXELS * 25.4 / document.size[1]))


def one_file(order: Order, files: Sequence[bytes]) -> bytes:
    """The PDF, or the ZIP file of images."""
    return as_images(files) if order.is_zip else files[0]
