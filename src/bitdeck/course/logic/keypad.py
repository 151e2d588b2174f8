"""Enter a term on a keypad. Any term is right that has the wanted truth table."""

from collections.abc import Sequence
from contextlib import suppress

from bitdeck.circuits.circuit import Circuit, Signal
from bitdeck.circuits.gates import GATES, NOT, Column
from bitdeck.circuits.solving import fewest
from bitdeck.circuits.table import Row, Table, spoken
from bitdeck.circuits.term_reader import BadTerm, read_terms
from bitdeck.circuits.words import BadCircuit
from bitdeck.course.logic.benches import TERMS
from bitdeck.course.logic.wanted import compared, key_of, row_of, with_flipped, wrong_row
from bitdeck.draw import circuit as drawing
from bitdeck.draw.circuit import Taps
from bitdeck.draw.svg import Svg
from bitdeck.plugin.bench import (
    CHECK,
    Bench,
    Hints,
    Look,
    Moment,
    NoSuchAnswer,
    Setting,
    does_nothing,
    one_of,
)
from bitdeck.plugin.teaching import Figure, Note
from bitdeck.text import _
from bitdeck.text.gate_names import gate_name

MOST_KEYS = 250  # in one term: enough to write fifteen rows out one by one
Keys = list[str]  # switches by their letters, gates and brackets


def _keys_of(circuit: Circuit, signal: Signal) -> Keys:
    def operand(each: Signal) -> Keys:
        keys = _keys_of(circuit, each)
        return keys if len(keys) == 1 or circuit.numbered[each].gate == NOT else ["(", *keys, ")"]

    if signal not in circuit.numbered:
        return [signal]
    gate, (first, *second) = circuit.numbered[signal]
    return [*operand(first), gate, *operand(second[0])] if second else [gate, *operand(first)]


def row_keys(letters: Sequence[Signal], row: Row) -> Keys:
    """The term that is 1 in this row alone."""
    factors = ([letter] if bit else [NOT, letter] for letter, bit in zip(letters, row, strict=True))
    return [key for factor in factors for key in ("AND", *factor)][1:]


def row_by_row(table: Table, lamp: int = 0) -> Keys:
    """A term for each row with a 1, joined by OR."""
    letters, ones = Circuit.bare(table).letters, [row for row in table.rows if table.lit(row)[lamp]]
    parts = (["(", *row_keys(letters, row), ")"] if len(ones) > 1 else row_keys(letters, row) for row in ones)
    return [key for part in parts for key in ("OR", *part)][1:]


def written(switches: Sequence[str], keys: Keys) -> str:
    """In the reader's names for the gates."""
    names = dict(zip("ABCD", switches, strict=False))
    text = " ".join(names.get(key) or gate_name(key) for key in keys)
    return text.replace("( ", "(").replace(" )", ")").replace("¬ ", "¬")


class Keypad(Bench):
    """Its moves are `key A`, `key AND` or `key (`, `erase`, `clear`, `lamp 2` and `check`."""

    topic = TERMS

    def __init__(
        self,
        text: str,
        wanted: Table,
        gates: Sequence[str] = GATES,
        *,
        known: Circuit | None = None,
        shows_circuit: bool = False,
        shows_table: bool = True,
        tip: str = "",
    ) -> None:
        """The `known` circuit gives the hints' term, and may be shown. The `tip` is the first hint."""
        self.note, self.wanted, self.gates, self.known = Note(text), wanted, tuple(map(str, gates)), known
        self.circuit, self.shows_table, self.tip = known if shows_circuit else None, shows_table, tip
        self.bare = Circuit.bare(wanted)
        self.keys = [*self.bare.letters, "(", ")", *self.gates]
        self.lamps = [str(number + 1) for number in range(len(wanted.lamps))]
        self.start = {"lamp": "1", "row": key_of(wanted.rows[0]) if self.circuit else ""}
        self.start |= dict.fromkeys(self.lamps, "")

    def _typed(self, keys: Keys) -> str:
        if len(keys) > MOST_KEYS:
            raise NoSuchAnswer(_("This term is too long. It may have {most} keys.", most=MOST_KEYS))
        return " ".join(one_of(self.keys, key) for key in keys)

    def read(self, changes: Setting) -> Setting:
        setting = self.start_with(changes)
        row = setting["row"] or self.start["row"]
        return {lamp: self._typed(setting[lamp].split()) for lamp in self.lamps} | {
            "lamp": one_of(self.lamps, setting["lamp"]),
            "row": row and key_of(row_of(self.wanted.rows, row)),
        }

    def moved(self, setting: Setting, typed: str, solved: bool) -> tuple[Setting, bool]:
        lamp, keys = setting["lamp"], setting[setting["lamp"]].split()
        match typed.lower().split():
            case ["flip", name] if self.circuit:
                change = {"row": with_flipped(self.bare, setting["row"], name)}
            case ["key", *more] if not solved:
                change = {lamp: self._typed([*keys, *more])}
            case ["erase"] if not solved:
                change = {lamp: " ".join(keys[:-1])}
            case ["clear"] if not solved:
                change = {lamp: ""}
            case ["lamp", number] if not solved:
                change = {"lamp": one_of(self.lamps, number)}
            case _:
                raise does_nothing(typed)
        return {**setting, **change}, False

    def _column(self, keys: Keys) -> Column:
        """Raises BadCircuit if they are no term. Letters stand for the switches, however long their names."""
        return read_terms(" ".join(keys), self.bare.letters).table.columns[0]

    def _so_far(self, keys: Keys) -> Column | None:
        """Of a term that is being typed: without a gate that still waits, and with its brackets closed."""
        while keys and keys[-1] not in (*self.bare.letters, ")"):
            keys = keys[:-1]
        with suppress(BadCircuit):
            return self._column(keys + [")"] * (keys.count("(") - keys.count(")")))
        return None

    def _mistake(self, keys: Keys) -> str:
        """In what is typed so far. That it is unfinished is none."""
        if keys and keys[-1] not in (*self.bare.letters, ")"):
            keys = [*keys, self.bare.letters[0]]
        try:
            closed = keys + [")"] * (keys.count("(") - keys.count(")"))
            read_terms(written(self.wanted.switches, closed), self.wanted.switches)
        except BadCircuit as error:
            return str(error) if isinstance(error, BadTerm) else ""
        return ""

    def _made(self, setting: Setting) -> Table:
        columns = tuple(self._column(setting[lamp].split()) for lamp in self.lamps)
        return Table(self.wanted.switches, self.wanted.lamps, columns)

    def is_ready(self, setting: Setting) -> bool:
        with suppress(BadCircuit):
            return bool(self._made(setting))
        return False

    def is_right(self, setting: Setting) -> bool:
        return self._made(setting) == self.wanted

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        made, wanted = self._made(setting), self.wanted
        row = wrong_row(made, wanted)
        text = _(
            "With {row}, your term gives {got}. It should give {wanted}.",
            row=spoken(wanted.switches, row),
            got=spoken(wanted.lamps, made.lit(row)),
            wanted=spoken(wanted.lamps, wanted.lit(row)),
        )
        return Note(text), {**setting, "row": key_of(row)}

    def _goes_by_rows(self, place: int) -> bool:
        return not self.known and {"AND", "OR", NOT} <= set(self.gates) and bool(self.wanted.columns[place])

    def model(self, place: int) -> Keys:
        """A right term for the lamp in this place. Empty if none is found that fits."""
        if self._goes_by_rows(place):
            return row_by_row(self.wanted, place)
        is_usable = self.known and set(self.known.gates) <= set(self.gates)
        circuit = self.known if is_usable else fewest(self.wanted, self.gates).circuit
        keys = _keys_of(circuit, circuit.lamps[place].signal) if circuit else []
        return keys if len(keys) <= MOST_KEYS and self._so_far(keys) is not None else []

    def moves_from(self, setting: Setting) -> list[str]:
        moves: list[str] = []
        for place, lamp in enumerate(self.lamps):
            if not (model := self.model(place)):
                return []
            typed = setting[lamp].split()
            goes_on = typed == model[: len(typed)]
            more = ["clear"] * (not goes_on) + [f"key {key}" for key in model[len(typed) * goes_on :]]
            moves += [f"lamp {lamp}"] * bool(more and (moves or lamp != setting["lamp"])) + more
        return [*moves, CHECK]

    def hints_at(self, setting: Setting) -> Hints:
        made = [self._so_far(setting[lamp].split()) for lamp in self.lamps]
        place = next((at for at, column in enumerate(made) if column != self.wanted.columns[at]), 0)
        switches, model = self.wanted.switches, self.model(place)
        ones = [row for row in self.wanted.rows if self.wanted.lit(row)[place]]
        if self.circuit:
            look = _("Begin at the switches, and write each gate between its two inputs.")
            think = _("The gate next to the lamp comes last. It stands outside the brackets.")
        elif self._goes_by_rows(place):
            have = made[place] or 0
            row = next((each for each in ones if not have >> self.wanted.rows.index(each) & 1), ones[0])
            look = _("Write a term for each row with a 1, and join them with OR.")
            think = _(
                "The row {row} is this term: {keys}.",
                row=spoken(switches, row),
                keys=written(switches, row_keys(self.bare.letters, row)),
            )
        else:
            look = _("Look for the rows in which the lamp is on. What do they have in common?")
            think = _("It could begin like this: {keys} …", keys=written(switches, model[: len(model) // 2]))
        if not model:
            return Note(self.tip or look), Note(look), Note(look)
        term = f"{self.wanted.lamps[place]} = {written(switches, model)}"
        return Note(self.tip or look), Note(think), Note(_("This works: {lays}.", lays=term))

    def look(self, moment: Moment) -> Look:
        now, switches = moment.now, self.wanted.switches
        terms = {
            lamp: (name, written(switches, now[lamp].split()))
            for lamp, name in zip(self.lamps, self.wanted.lamps, strict=True)
        }
        mistake, picture, table = self._mistake(now[now["lamp"]].split()), Svg(""), None
        if self.circuit:
            values, before = (
                self.circuit.signals(row_of(self.wanted.rows, each["row"])) for each in (now, moment.before)
            )
            picture = drawing.on_felt(self.circuit, values, before, Taps(switches=True), legible=True)
        else:
            made = [self._so_far(now[lamp].split()) for lamp in self.lamps]
            wanted = self.wanted if self.shows_table and not moment.solved else None
            table = compared(self.bare, made, wanted, moment)
        facts = {
            "terms": terms,
            "lamp": now["lamp"],
            "mistake": mistake,
            "switches": dict(zip(self.bare.letters, switches, strict=True)),
            "gates": self.gates,
        }
        says = ". ".join(filter(None, [" = ".join(terms[now["lamp"]]), mistake]))
        return Look(picture, says, table, tray=Figure("keypad.html", facts))
