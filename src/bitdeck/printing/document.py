"""A document is JSON for `pages.typ`. Users' text travels in it as data, never as typst source."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from bitdeck.plugin.exercise import Picture
from bitdeck.printing.ink import on_paper
from bitdeck.text import language

TEMPLATE, FONTS = Path(__file__).with_name("pages.typ"), Path(__file__).with_name("fonts")

Page = dict[str, Any]


@cache
def _compiler() -> Callable[..., Any]:
    import typst  # here, so that the server can name this module's functions without loading typst

    # Not the computer's own fonts, so that a page is the same everywhere.
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[FONTS])
    return partial(typst.compile, TEMPLATE, font_paths=fonts)


@dataclass
class Document:
    title: str
    size: tuple[float, float]
    ink: str
    pages: list[Page] = field(default_factory=list)
    _images: dict[str, int] = field(default_factory=dict)

    def image(self, svg: str) -> int:
        """The number by which pages name a drawing. Each is sent and read once."""
        return self._images.setdefault(svg, len(self._images))

    def pictures(self, pictures: Iterable[Picture]) -> list[dict[str, Any]]:
        return [
            {"image": self.image(svg), "height": height, "label": label} for svg, height, label in pictures
        ]

    def _compile(self, **how: Any) -> Any:
        images = [on_paper(svg, self.ink) for svg in self._images]
        data = {
            "title": self.title,
            "size": self.size,
            "language": language(),
            "images": images,
            "pages": self.pages,
        }
        return _compiler()(sys_inputs={"document": json.dumps(data)}, **how)

    def pdf(self) -> bytes:
        written: bytes = self._compile(format="pdf", pdf_tags=False)
        return written

    def pngs(self, ppi: int) -> list[bytes]:
        written = self._compile(format="png", ppi=ppi)
        return written if isinstance(written, list) else [written]
