"""What all cards share. A card is drawn around the origin."""

from collections.abc import Sequence
from functools import cache

from bitdeck.draw import palette
from bitdeck.draw.svg import Svg, at, box, dot, line, svg, text

WIDTH, HEIGHT = 63, 88
RADIUS = 5


def blank(fill: str = palette.PAPER, edge: str = palette.OUTLINE, edge_width: float = 1) -> str:
    return box(WIDTH - edge_width, HEIGHT - edge_width, RADIUS, fill, stroke=edge, stroke_width=edge_width)


def alone(face: str) -> Svg:
    return svg((-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT), face)


def bit(x: float, y: float, value: int, radius: float, colour: str | None = None) -> str:
    """A 1 is a full disc and a 0 a ring, so they differ without colour too."""
    colour = colour or palette.STRONG[value]
    fill, ink = (colour, palette.PAPER) if value else (palette.PAPER, colour)
    return dot(x, y, radius, fill, stroke=colour, stroke_width=radius / 6) + text(
        x, y, value, 1.55 * radius, ink
    )


@cache
def back_face() -> str:
    half = line("M0 -11V-32M-8 -8L-17 -17V-26M8 -8L17 -17V-26M11 0H19", palette.SKY, 1.6) + "".join(
        dot(x, y, 2.3, palette.SKY) for x, y in ((0, -32), (-17, -26), (17, -26), (19, 0))
    )
    middle = dot(0, 0, 10, palette.NAVY, stroke=palette.AMBER, stroke_width=2) + line(
        "M0 -5V5", palette.AMBER, 2.4
    )
    return blank(palette.NAVY, palette.PAPER, 3) + half + at(0, 0, half, angle=180) + middle


def back() -> Svg:
    return alone(back_face())


def fan(faces: Sequence[str], spread: float = 54, tilt: float = 9) -> Svg:
    """Cards as a hand holds them: a game's cover."""
    places = [index - (len(faces) - 1) / 2 for index in range(len(faces))]
    cards = [at(spread * p, 5 * p * p, face, angle=tilt * p) for p, face in zip(places, faces, strict=True)]
    return svg((-105, -52, 210, 112), *cards)


def with_hands(board: str, hands: Sequence[Sequence[str]]) -> Svg:
    """A board's picture with a row of card pictures for each hand below it, on felt."""

    def sized(picture: str, x: float, y: float, width: float, height: float) -> str:
        return picture.replace("<svg", f'<svg x="{x}" y="{y}" width="{width}" height="{height}"', 1)

    width, height = 440, 430 + 72 * len(hands)
    cards = [
        sized(card, (width - 52 * len(hand)) / 2 + 52 * place, 425 + 72 * seat, 48, 67)
        for seat, hand in enumerate(hands)
        for place, card in enumerate(hand)
    ]
    felt = at(width / 2, height / 2, box(width, height, 12, palette.FELT))
    return svg((0, 0, width, height), felt, sized(board, 10, 10, 420, 400), *cards, width=width, role="img")
