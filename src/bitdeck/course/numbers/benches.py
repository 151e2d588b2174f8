"""What can be asked about numbers: switch one on, read one, add two by hand or with four full adders."""

from collections.abc import Sequence

from bitdeck.course.numbers import art
from bitdeck.course.numbers.art import COLUMN, bit_of
from bitdeck.course.panel import ANSWER, BITS, BLANK, Panel
from bitdeck.draw import palette, parts
from bitdeck.draw.svg import at, box, group, text
from bitdeck.plugin.bench import Hints, Look, Moment, Setting
from bitdeck.plugin.teaching import Mark, Note
from bitdeck.text import _, later

PLACE_VALUES, ADDING = later("Place values"), later("Adding")


def _bits(number: int, width: int, prefix: str = "") -> dict[str, str]:
    """As controls, each named by its worth."""
    return {f"{prefix}{2**place}": str(bit_of(number, place)) for place in reversed(range(width))}


def _number(setting: Setting, width: int, prefix: str = "") -> int:
    return int("".join(setting[name] for name in _bits(0, width, prefix)), 2)


def _ones(bits: Setting) -> list[Mark]:
    return [("move", f"flip {name}") for name, bit in bits.items() if bit == "1"]


def spelled(number: int, width: int = 4) -> str:
    """Such as `0101 = 4 + 1 = 5`."""
    worths = " + ".join(worth for worth, bit in _bits(number, width).items() if bit == "1")
    return " = ".join([f"{number:0{width}b}", *[worths] * ("+" in worths), str(number)])


def _only_these(bits: Setting, why: str) -> Note:
    return Note(_("Only the marked bits are on: {bits}.", bits=why), marks=_ones(bits))


def _not_wanted(made: int, wanted: int, width: int = 4) -> Note:
    return Note(_("That makes {number}. You want {wanted}.", number=spelled(made, width), wanted=wanted))


class Make(Panel):
    """Switch on a number. With `dots`, it is only counting, and no try is wrong."""

    topic = PLACE_VALUES

    def __init__(self, note: Note, number: int, width: int = 4, dots: bool = False, start: int = 0) -> None:
        self.note, self.number, self.width, self.dots, self.checked = note, number, width, dots, not dots
        self.start = _bits(start, width)
        self.controls = dict.fromkeys(self.start, BITS)

    def is_right(self, setting: Setting) -> bool:
        return _number(setting, self.width) == self.number

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        return _not_wanted(_number(setting, self.width), self.number, self.width), setting

    def solution(self) -> Sequence[tuple[str, str]]:
        return list(_bits(self.number, self.width).items())

    def hints(self) -> Hints:
        bits, biggest = _bits(self.number, self.width), 2 ** (self.number.bit_length() - 1)
        return (
            Note(_("Start with the biggest bit that is not too much.")),
            Note(f"{self.number} − {biggest} = {self.number - biggest}", marks=_ones(bits)[:1]),
            _only_these(bits, spelled(self.number, self.width)),
        )

    def look(self, moment: Moment) -> Look:
        made, half = _number(moment.now, self.width), max(self.width, 4.6) * COLUMN / 2 + 4
        wanted = art.number_plate(self.number, made if self.dots else None)
        if moment.solved and self.width == 4 and self.number <= 13:
            card = group(art.card(self.number), data_start="scale(0.1) rotate(-90deg)")
            wanted = at(-40, 0, wanted) + at(126, 0, card, scale=1.14)
        switches = art.bit_switches(made, self.width, self.dots, works=not moment.solved)
        picture = art.on_felt((-half, -64, 2 * half, 356), wanted, at(0, 188, switches))
        return Look(picture, spelled(made, self.width) if self.dots else "")


class Pick(Panel):
    """Tap the number that a card shows or, with `cards`, the card that shows a number."""

    topic = PLACE_VALUES

    def __init__(self, number: int, offered: Sequence[int], cards: bool = False, dots: bool = False) -> None:
        self.note = Note(
            _("Which card shows {number}?", number=number) if cards else _("Which number is it?")
        )
        self.number, self.offered, self.cards, self.dots = number, offered, cards, dots
        self.controls, self.start = {ANSWER: list(map(str, offered))}, {ANSWER: BLANK}

    def is_right(self, setting: Setting) -> bool:
        return setting[ANSWER] == str(self.number)

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        if self.cards:
            return _not_wanted(int(setting[ANSWER]), self.number), setting
        return Note(_("Not {number}. Count the dots!", number=setting[ANSWER])), setting

    def solution(self) -> Sequence[tuple[str, str]]:
        return [(ANSWER, str(self.number))]

    def hints(self) -> Hints:
        return (
            Note(_("From the left, the bits are worth 8, 4, 2 and 1.")),
            Note(_("Add up what the ones are worth. A 0 counts nothing.")),
            Note(spelled(self.number), marks=[("move", f"answer {self.number}")]),
        )

    def look(self, moment: Moment) -> Look:
        dots = self.dots or moment.judged
        if self.cards:
            drawn = [art.number_plate(self.number, self.number if self.dots else None)]
        else:
            drawn = [at(0, 20, art.card(self.number, dots), scale=2.5)]
        for place, number in enumerate(self.offered):
            if self.cards:
                face, label, height = at(0, 0, art.card(number, dots), scale=1.65), f"{number:04b}", 154
            else:
                face, label, height = art.small_plate(number, self.dots), str(number), 122
            if not moment.solved:
                face = parts.control(face, size=(112, height), label=label, data_move=f"answer {number}")
            faded = number != self.number and (moment.solved or moment.now[ANSWER] == str(number))
            x = 116 * (place - (len(self.offered) - 1) / 2)
            drawn.append(at(x, 170 if self.cards else 206, group(face, opacity=0.45 if faded else None)))
        return Look(art.on_felt((-180, -98, 360, 374), *drawn), "" if self.cards else f"{self.number:04b}")


class Add(Panel):
    """Add in columns. The carries may be noted, and are not judged."""

    topic = ADDING

    def __init__(self, text: str, a: int, b: int, width: int) -> None:
        self.note, self.a, self.b, self.width = Note(text), a, b, width
        self.carries = art.carries(a, b, width)
        self.start = _bits(0, width + 1) | {f"carry{2**place}": "0" for place in range(1, width + 1)}
        self.controls = dict.fromkeys(self.start, BITS)

    def _first_wrong(self, setting: Setting) -> int | None:
        differing = _number(setting, self.width + 1) ^ (self.a + self.b)
        return next((place for place in range(self.width + 1) if bit_of(differing, place)), None)

    def is_right(self, setting: Setting) -> bool:
        return self._first_wrong(setting) is None

    def _column(self, place: int) -> str:
        if place == self.width:
            return _("The leftmost place takes the last carry: {carry}.", carry=self.carries[place])
        bits = [bit_of(self.a, place), bit_of(self.b, place), *[1] * self.carries[place]]
        facts = {"bits": " + ".join(map(str, bits)), "total": f"{sum(bits):b}", "bit": sum(bits) % 2}
        if self.carries[place]:
            return _(
                "With the carry, {bits} = {total}. Write {bit}, carry {carry}.", carry=sum(bits) // 2, **facts
            )
        return _("{bits} = {total}. Write {bit}, carry {carry}.", carry=sum(bits) // 2, **facts)

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        column = self._column(self._first_wrong(setting) or 0)
        return Note(_("Look at the marked column.") + " " + column), setting

    def solution(self) -> Sequence[tuple[str, str]]:
        return list(_bits(self.a + self.b, self.width + 1).items())

    def hints(self) -> Hints:
        total = self.a + self.b
        return (
            Note(_("Begin on the right.") + " " + self._column(0), marks=[("move", "flip 1")]),
            Note(_("Two ones make 10, and three make 11. The left bit is carried to the next column.")),
            _only_these(_bits(total, self.width + 1), spelled(total, self.width + 1)),
        )

    def _cell(self, moment: Moment, name: str, label: str, value: int, face: str) -> str:
        if moment.solved:
            return face
        return parts.switch(face, size=(COLUMN, 66), name=name, label=label, value=value)

    def look(self, moment: Moment) -> Look:
        below, between, width = {}, {}, self.width
        for place in range(width + 1):
            worth, value = str(2**place), int(moment.now[str(2**place)])
            below[place] = self._cell(moment, worth, worth, value, art.cell(value))
            if place:
                carry = self.carries[place] if moment.solved else int(moment.now[f"carry{worth}"])
                ring = box(
                    34, 34, 17, palette.AMBER if carry else "none", stroke=palette.FAINT, stroke_width=2
                )
                face, label = ring + text(0, 0, "1" * carry, 24), _("Carry") + f" {worth}"
                between[place] = self._cell(moment, f"carry{worth}", label, carry, face)
        wrong = self._first_wrong(moment.now) if moment.wrong else None
        marked = box(COLUMN - 6, 260, 10, palette.PALE[0], stroke=palette.RED, stroke_width=3)
        middle, wide, total = -COLUMN * width / 2, COLUMN * (width + 1) + 8, self.a + self.b
        picture = art.on_felt(
            (middle - 188, -52, 376, 350),
            at(middle, 96, box(wide, 280, 14, palette.PAPER)),
            "" if wrong is None else at(-COLUMN * wrong, 96, marked),
            group(art.column_sum(self.a, self.b, width, below, between), class_="on-paper"),
            text(middle, 270, f"{self.a} + {self.b} = {total if moment.solved else '?'}", 30, palette.PAPER),
        )
        return Look(picture, f"{self.a:0{width}b} + {self.b:0{width}b}")


class Ripple(Panel):
    """Switch the cards' bits until four full adders give this total. At first, card A may be fixed."""

    topic, checked = ADDING, False

    def __init__(self, text: str, total: int, a: int = 0, switched: str = "B") -> None:
        self.note, self.total, self.a, self.switched = Note(text), total, a, switched
        self.start = (_bits(a, 4, "A") if "A" in switched else {}) | _bits(0, 4, "B")
        self.controls, self.movable_when_solved = dict.fromkeys(self.start, BITS), list(self.start)

    def _cards(self, setting: Setting) -> tuple[int, int]:
        return _number(setting, 4, "A") if "A" in self.switched else self.a, _number(setting, 4, "B")

    def is_right(self, setting: Setting) -> bool:
        return sum(self._cards(setting)) == self.total

    def _right_cards(self) -> tuple[int, int]:
        a = self.total // 2 if "A" in self.switched else self.a
        return a, self.total - a

    def solution(self) -> Sequence[tuple[str, str]]:
        a, b = self._right_cards()
        return [each for each in (_bits(a, 4, "A") | _bits(b, 4, "B")).items() if each[0] in self.controls]

    def hints(self) -> Hints:
        a, b = self._right_cards()
        return (
            Note(_("From the left, the bits are worth 8, 4, 2 and 1.")),
            Note(f"{a} + {b} = {self.total}"),
            _only_these(dict(self.solution()), f"{a:04b} + {b:04b}"),
        )

    def look(self, moment: Moment) -> Look:
        a, b = now = self._cards(moment.now)
        picture = art.adders(now, self._cards(moment.before), self.switched, self.total)
        return Look(picture, f"{a:04b} + {b:04b} = {spelled(a + b, 5)}")
