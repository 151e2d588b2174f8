"""Two pyramids facing across the bit cards. The near one grows toward the player."""

from functools import cache, lru_cache

from bitdeck.core.state import View
from bitdeck.draw import cards, palette, symbols
from bitdeck.draw.svg import Svg, at, box, dot, group, line, svg, text
from bitdeck.games.digitalo import explain
from bitdeck.games.digitalo.cards import CARDS, NOT, Card
from bitdeck.games.digitalo.faces import PIN, bit_face, face
from bitdeck.games.digitalo.notation import Accept, Lay
from bitdeck.games.digitalo.pyramid import Place, Pyramid, layout
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.text import _

COLUMN, ROW = 112, 101
FLIP_MS, FALL_MS = 600, 350

MARK = box(cards.WIDTH + 8, cards.HEIGHT + 8, 8, "none", stroke=palette.AMBER, stroke_width=4, class_="mark")
TOUCH = box(COLUMN - 8, ROW - 2, 10, "none", pointer_events="all", class_="touch")
CROSS = line("M-11 -1L11 21M11 -1L-11 21", palette.AMBER, 4, class_="mark")


def card(card: Card) -> Svg:
    return _card(card, symbols.style())


@cache
def _card(card: Card, style: str) -> Svg:
    return cards.alone(face(card, style, down=True))


def cover() -> Svg:
    return cards.fan([face(CARDS[name], symbols.style()) for name in ("AND0", "XOR1", "NOT")])


def _centre(place: Place, bits: int, facing: int, near: bool = True) -> tuple[float, float]:
    x = (place.column - (bits - place.row - 1) / 2) * COLUMN
    return -x if facing else x, place.row * ROW * (1 if near else -1)


@lru_cache(maxsize=2048)
def _wires(pyramid: Pyramid, facing: int, near: bool) -> str:
    """A wire that carries 1 is thick and bright; 0 is thin; one that carries nothing is dotted."""
    bits, way = len(pyramid.bits), 1 if near else -1
    values: dict[Place, int | None] = {Place(0, column): bit for column, bit in enumerate(pyramid.bits)}
    paths: dict[int | None, str] = {None: "", 0: "", 1: ""}
    for slot, place in layout(bits).items():
        gate = pyramid.card(slot)
        values[place] = gate.output if gate and pyramid.is_active(slot) else None
        x, _y = _centre(place, bits, facing, near)
        for source in place.inputs():
            from_x, from_y = _centre(source, bits, facing, near)
            pin = x + (PIN if from_x > x else -PIN)
            paths[values[source]] += f"M{from_x:g} {from_y + 44 * way:g}v{6.5 * way}H{pin:g}v{6.5 * way}"
    return (
        line(paths[None], palette.CHALK, 1.5, stroke_dasharray="1 4", opacity=0.5)
        + line(paths[0], palette.BRIGHT[0], 2)
        + line(paths[1], palette.BRIGHT[1], 5)
    )


@cache
def _empty(slot: int, inputs: tuple[int, ...] | None, near: bool) -> str:
    """An empty slot, with its number and, once it can take a gate, the values that arrive."""
    outline = box(
        cards.WIDTH,
        cards.HEIGHT,
        cards.RADIUS,
        "#000",
        fill_opacity=0.16,
        stroke=palette.CHALK,
        stroke_opacity=0.8 if inputs else 0.25,
        stroke_dasharray="5 4",
    )
    values = [
        cards.bit(x, -29 if near else 29, value, 10)
        for x, value in zip((-17, 17), inputs or (), strict=False)
    ]
    return outline + "".join(values) + text(0, 10 if near else -10, slot, 20, palette.CHALK, opacity=0.6)


def _target(value: int) -> str:
    rings = dot(0, 0, 21, "none", stroke=palette.AMBER, stroke_width=2.5)
    return (
        rings + line("M-26 0H-17M17 0H26M0 -26V-17M0 17V26", palette.AMBER, 2.5) + cards.bit(0, 0, value, 13)
    )


def _slot(view: View[DigitaloBoard], seat: int, slot: int, facing: int) -> str:
    board, near, style = view.board, seat == facing, symbols.style()
    pyramid, last = board.pyramids[seat], board.last
    gate, inputs = pyramid.card(slot), pyramid.active_inputs(slot)
    if gate is None:
        drawn = _empty(slot, inputs and (inputs[::-1] if facing else inputs), near)
    elif last and last.seat == seat and last.move == Lay(gate, slot):
        source = f"hand-{gate}-0" if seat == view.seat else f"seat-{seat}"
        drawn = group(face(gate, style, near), MARK, data_from=source)
    else:
        drawn = (
            face(gate, style, near)
            if inputs
            else group(face(gate, style, near), opacity=0.42, class_="inactive")
        )
    for order, fall in enumerate(last.fallen if last else ()):
        if (fall.seat, fall.slot) == (seat, slot):
            drawn += CROSS + group(
                face(fall.card, style, near), opacity=0, data_fall=FLIP_MS + FALL_MS * order
            )
    label = explain.slot_name(pyramid, slot)
    if seat != view.seat or not view.my_turn or board.aimed:
        return group(drawn, role="img", aria_label=label)
    fitting = {card for card in view.hand if inputs and card != NOT and not board.refuse_lay(card, slot)}
    fits = " ".join(sorted(map(str, fitting)))
    return group(drawn, TOUCH, role="button", aria_label=label, data_put=f"lay {{}} {slot}", data_fits=fits)


def _bit(view: View[DigitaloBoard], bit: int, facing: int) -> str:
    board = view.board
    value = board.pyramids[facing].bits[bit - 1]
    drawn = bit_face(value)
    if board.last and board.last.bit == bit:
        turning = "rotate(-180deg)" if isinstance(board.last.move, Accept) else None
        drawn = group(drawn, data_start=turning, data_time=FLIP_MS) + MARK
    if board.aimed == bit:
        drawn += at(
            30,
            0,
            group(face(NOT, symbols.style(), True), data_from=f"seat-{board.mover}"),
            scale=0.6,
            angle=12,
        )
    drawn += text(-42, 0, bit, 17, palette.CHALK, opacity=0.75)
    label = _("Bit {bit}: {value}", bit=bit, value=value)
    if not (view.my_turn and NOT in view.hand) or board.aimed:
        return group(drawn, role="img", aria_label=label)
    return group(
        drawn, TOUCH, role="button", aria_label=label, data_put=f"not {bit}", data_takes=NOT, data_fits=NOT
    )


def _side(view: View[DigitaloBoard], seat: int, facing: int) -> str:
    board, near = view.board, seat == facing
    bits, way = board.options.bits, 1 if near else -1
    parts = [_wires(board.pyramids[seat], facing, near)]
    parts += [
        at(*_centre(place, bits, facing, near), _slot(view, seat, slot, facing))
        for slot, place in layout(bits).items()
    ]
    if board.options.has_target:
        value = board.target(seat)
        ring = dot(
            way * (bits - 1) / 2 * COLUMN, way * 22, 19.5, "none", stroke=palette.AMBER, stroke_width=4
        )
        badge = at(66, way * ((bits - 1) * ROW + 18), _target(value))
        parts.append(
            group(
                ring, badge, role="img", aria_label=_("Target: {value}", value=value), pointer_events="none"
            )
        )
    return group(*parts, role="group", aria_label=_("Near pyramid") if near else _("Far pyramid"))


def board(view: View[DigitaloBoard], facing: int, near_only: bool = False) -> Svg:
    bits = view.board.options.bits
    width, reach = max(bits, 3) * COLUMN, (bits - 0.5) * ROW
    top = ROW / 2 if near_only else reach
    parts = []
    if view.board.pyramids:
        parts = [
            at(*_centre(Place(0, bit), bits, facing), _bit(view, bit + 1, facing)) for bit in range(bits)
        ]
        parts += [_side(view, seat, facing) for seat in ([facing] if near_only else [facing, 1 - facing])]
    return svg((-width / 2, -top, width, top + reach), *parts, role="group", class_=f"pyramids bits-{bits}")
