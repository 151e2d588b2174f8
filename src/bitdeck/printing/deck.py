"""A game's cards with their leaflet and sheets, to cut out or for a manufacturer."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from bitdeck.core.errors import BadOption
from bitdeck.core.options import Options
from bitdeck.draw import cards, palette
from bitdeck.draw.svg import at, box, svg, text
from bitdeck.plugin.game import Game
from bitdeck.plugin.paper import Printed
from bitdeck.printing import marks
from bitdeck.printing.document import Document, Page
from bitdeck.printing.options import PAPERS, DeckOptions
from bitdeck.text import _

SCALES = {"poker": 1, "small": 0.7}
BLEED = 3
PPI = 600
MOST_CARDS = 1220  # 20 sets of the largest usual deck

Point = tuple[float, float]


def _back(game: Game[Any]) -> Printed:
    name = text(0, 37.5, game.title.upper(), 4.4, palette.AMBER, letter_spacing=0.8)
    return Printed(cards.back_face() + name + at(0, 0, name, angle=180))


def _item(image: int, corner: Point, size: Point, turned: bool = False) -> dict[str, Any]:
    (x, y), (width, height) = corner, size
    return {"image": image, "x": x, "y": y, "width": width, "height": height, "turned": turned}


def _placed(items: Sequence[dict[str, Any]] = ()) -> Page:
    return {"kind": "placed", "items": items}


def _whole_page(document: Document, drawing: str) -> dict[str, Any]:
    return _item(document.image(drawing), (0, 0), document.size)


def _card_pages(
    document: Document, game: Game[Any], faces: Sequence[str], how: DeckOptions, caption: str
) -> Iterator[Page]:
    size = cards.WIDTH * SCALES[how.size], cards.HEIGHT * SCALES[how.size]
    grid = marks.Grid(document.size, size)
    corners, back = grid.corners(), document.image(cards.alone(_back(game).face))
    starts = range(0, len(faces), len(corners))
    for number, start in enumerate(starts, start=1):
        placed = list(zip(faces[start:], corners, strict=False))
        fronts = [_item(document.image(cards.alone(face)), corner, size) for face, corner in placed]
        yield _placed(
            [*fronts, _whole_page(document, marks.around(grid, f"{caption} · {number}/{len(starts)}"))]
        )
        if how.backs != "none":
            middles = [
                marks.behind(document.size, (x + size[0] / 2, y + size[1] / 2), how.backs)
                for _face, (x, y) in placed
            ]
            moved = [(x - size[0] / 2 + how.offset_x, y - size[1] / 2 + how.offset_y) for x, y in middles]
            yield _placed([_item(back, corner, size, turned=how.backs == "short") for corner in moved])


def _house_rules(options: Options) -> str:
    declared, said = options.declared(), []
    for name, value in options.changed().items():
        said.append(_(declared[name].label) + ("" if value is True else f": {declared[name].spoken(value)}"))
    return _("House rules: {rules}", rules="; ".join(said)) if said else ""


def _other_pages(document: Document, game: Game[Any], options: Options, how: DeckOptions) -> Iterator[Page]:
    footer = f"Bitdeck · {_(game.credit)}"
    if "rules" in how.parts:
        sections = [
            {"heading": heading, "text": words, "pictures": document.pictures(pictures)}
            for heading, words, pictures in game.printed.leaflet(options)
        ]
        note = f"{_(game.tagline)} {_house_rules(options)}"
        yield {
            "kind": "leaflet",
            "title": document.title,
            "note": note,
            "sections": sections,
            "footer": footer,
        }
    for title, note, picture in game.printed.extras(options) if "extras" in how.parts else ():
        pictures = document.pictures([picture])
        yield {
            "kind": "extra",
            "title": f"{game.title}: {title}",
            "note": note,
            "pictures": pictures,
            "footer": footer,
        }


def _sheets(game: Game[Any], options: Options, how: DeckOptions, title: str) -> Document:
    document = Document(title, PAPERS[how.paper], how.ink)
    if "test" in how.parts:
        sides = marks.duplex_test(document.size, how.backs, (how.offset_x, how.offset_y))
        document.pages += [_placed([_whole_page(document, side)]) for side in sides]
    faces = [card.face for card in game.printed.deck(options)] if "cards" in how.parts else []
    if (count := len(faces) * how.sets) > MOST_CARDS:
        raise BadOption(
            _("That is {cards} cards. At most {most} are printed at once.", cards=count, most=MOST_CARDS)
        )
    # The sets follow each other without a gap; a number on every card sorts them out.
    stamps = (
        [text(25.5, -38, number, 3, font_weight=400) for number in range(1, how.sets + 1)]
        if how.sets > 1
        else [""]
    )
    document.pages += _card_pages(
        document, game, [face + stamp for stamp in stamps for face in faces], how, title
    )
    for page in list(_other_pages(document, game, options, how)) * how.sets:
        document.pages += [page] if how.backs == "none" else [page, _placed()]
    if not document.pages:
        raise BadOption(_("{game} has no such pages. Choose the cards or the rules.", game=game.title))
    return document


def _singles(game: Game[Any], options: Options, how: DeckOptions, title: str) -> Document:
    """One card a page, and the back on the last."""
    scale = SCALES[how.size]
    width, height = cards.WIDTH + 2 * BLEED / scale, cards.HEIGHT + 2 * BLEED / scale
    document = Document(title, (width * scale, height * scale), how.ink)
    for face, edge in [*game.printed.deck(options), _back(game)]:
        # No outline is printed: it would show wherever the manufacturer's cut is a little off.
        drawing = svg(
            (-width / 2, -height / 2, width, height),
            box(width, height, 0, edge),
            face.replace(palette.OUTLINE, edge),
        )
        document.pages.append(_placed([_whole_page(document, drawing)]))
    return document


def deck(game: Game[Any], options: Options, how: DeckOptions, title: str = "") -> Document:
    return (_sheets if how.layout == "sheets" else _singles)(
        game, options, how, f"{game.title} · {title}" if title else game.title
    )


def as_images(pngs: Sequence[bytes]) -> bytes:
    """A ZIP file with a PNG for each card, and one for the back."""
    *fronts, back = pngs
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for number, front in enumerate(fronts, start=1):
            archive.writestr(f"card-{number:03}.png", front)
        archive.writestr("back.png", back)
    return packed.getvalue()
