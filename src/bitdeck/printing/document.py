"""A document is JSON for `pages.typ`. Users' text travels in it as data, never as typst source."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bitdeck.plugin.exercise import Picture
from bitdeck.printing.ink import on_paper
from bitdeck.text import language

Page = dict[str, Any]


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

    def as_json(self) -> str:
        images = [on_paper(svg, self.ink) for svg in self._images]
        data = {
            "title": self.title,
            "size": self.size,
            "language": language(),
            "images": images,
            "pages": self.pages,
        }
        return json.dumps(data)
