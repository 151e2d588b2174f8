"""The bench at which a learner wires: lay a gate card, then tap the signals that feed it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bitdeck.circuits.circuit import MOST_CARDS, OPEN, Circuit, Signal
from bitdeck.circuits.edits import Connect, Feed, Lay, Remove, Swap
from bitdeck.circuits.solving import edited
from bitdeck.circuits.table import Row, spoken
from bitdeck.course.logic.wanted import compared, key_of, row_of, with_flipped
from bitdeck.draw import circuit as drawing
from bitdeck.draw.circuit import Tap, Taps
from bitdeck.plugin.bench import Bench, Look, Moment, Setting, does_nothing, one_of
from bitdeck.plugin.teaching import Figure
from bitdeck.text import _
from bitdeck.text.gate_names import gate_name

MOST_UNDONE = 40  # changes that can be taken back
# What the next tap is for: a gate for the card in hand, a signal for its open input, or a signal for a lamp.
CHANGING, FEEDING, LIGHTING = "changing", "feeding", "lighting"
EMPTY_HANDED = {"held": "", "lit": ""}

_read = lru_cache(256)(Circuit.read)  # a request looks at its circuit many times


def signal_name(circuit: Circuit, signal: Signal) -> str:
    """A switch's name, or such as `card 2`."""
    if signal in circuit.numbered:
        return _("card {number}", number=signal)
    return circuit.switches[circuit.letters.index(signal)]


def _lamps(circuit: Circuit) -> dict[str, str]:
    """Their names, by number."""
    return {str(number): name for number, name in enumerate(circuit.lamp_names, start=1)}


def _signals(circuit: Circuit) -> list[Signal]:
    return [*circuit.letters, *circuit.numbered]


def _after_feeding(circuit: Circuit, card: Signal) -> tuple[Circuit, str]:
    """And what is then in hand. A single lamp moves to each card that is finished and feeds nothing yet."""
    if OPEN in circuit.numbered[card].inputs:
        return circuit, f"{FEEDING} {card}"
    if len(circuit.lamps) == 1 and not any(card in each.inputs for each in circuit.cards):
        return Connect(circuit.lamps[0].name, card).on(circuit), ""
    return circuit, ""


class Wiring(Bench):
    """A circuit that the learner wires.

    `lay AND` or `lamp 1` is followed by `feed A` for each signal that is due; meanwhile, whatever is tapped
    gives its own signal. `card 2` is followed by `swap OR`, `rewire` or `remove`. The other moves are
    `drop`, `undo`, `flip A` and `trace 2`.
    """

    def __init__(self, begun: Circuit, gates: Sequence[str]) -> None:
        self.begun, self.gates = begun, tuple(map(str, gates))
        self.start = {
            "circuit": str(begun),
            "row": key_of(begun.rows[0]),
            "held": "",  # such as `feeding 2`
            "lit": "",  # the signal whose wire is picked out
            "earlier": "",  # the circuits before this one, with spaces between them
        }

    def built(self, setting: Setting) -> Circuit:
        return _read(setting["circuit"])

    def _fits(self, circuit: Circuit) -> bool:
        names = (circuit.switches, circuit.lamp_names) == (self.begun.switches, self.begun.lamp_names)
        return names and set(circuit.gates) <= set(self.gates)

    def _holdable(self, circuit: Circuit) -> Iterator[str]:
        yield ""
        yield from (f"{CHANGING} {number}" for number in circuit.numbered)
        yield from (f"{FEEDING} {number}" for number, card in circuit.numbered.items() if OPEN in card.inputs)
        yield from (f"{LIGHTING} {number}" for number in _lamps(circuit))

    def read(self, changes: Setting) -> Setting:
        setting = self.start_with(changes)
        if not self._fits(circuit := self.built(setting)):
            raise does_nothing(setting["circuit"])
        return setting | {
            "row": key_of(row_of(circuit.rows, setting["row"])),
            "held": one_of(list(self._holdable(circuit)), setting["held"]),
            "lit": one_of(["", *_signals(circuit)], setting["lit"]),
        }

    def with_circuit(self, setting: Setting, circuit: Circuit, held: str = "") -> Setting:
        """A change that can be undone."""
        earlier = [*setting["earlier"].split(), setting["circuit"]][-MOST_UNDONE:]
        return {**setting, "circuit": str(circuit), "held": held, "lit": "", "earlier": " ".join(earlier)}

    def _undone(self, setting: Setting) -> Setting:
        *earlier, text = setting["earlier"].split()
        circuit = Circuit.read(text)
        held = [each for each in self._holdable(circuit) if each.startswith(FEEDING)] or [""]
        row = setting["row"].ljust(len(circuit.switches), "0")[: len(circuit.switches)]
        return self.read({"circuit": text, "row": row, "held": held[-1], "earlier": " ".join(earlier)})

    def _fed(self, setting: Setting, signal: Signal) -> Setting:
        circuit, (doing, number) = self.built(setting), setting["held"].split()
        if doing == LIGHTING:
            return self.with_circuit(setting, Connect(_lamps(circuit)[number], signal).on(circuit))
        fed = Feed(number, circuit.numbered[number].inputs.index(OPEN), signal).on(circuit)
        return self.with_circuit(setting, *_after_feeding(fed, number))

    def _looked_at(self, setting: Setting, words: Sequence[str]) -> Setting | None:
        """After a move that changes no circuit, and so works on a solved bench too."""
        circuit = self.built(setting)
        match words:
            case ["flip", name]:
                return {**setting, "row": with_flipped(circuit, setting["row"], name)}
            case ["trace", name]:
                signal = one_of(_signals(circuit), name)
                return {**setting, "held": "", "lit": "" if signal == setting["lit"] else signal}
        return None

    def _tapped(self, setting: Setting, words: Sequence[str]) -> Setting | None:
        """After a tap on a part of the drawing. A second tap on what is in hand lets go of it."""
        circuit, (doing, _space, number) = self.built(setting), setting["held"].partition(" ")
        match words:
            case ["flip" | "trace" | "card" | "feed", name] if doing in (FEEDING, LIGHTING):
                signal = one_of(_signals(circuit), name)
                if (doing, signal) == (FEEDING, number):
                    return {**setting, "held": f"{CHANGING} {number}", "lit": number}
                return self._fed(setting, signal)
            case ["card", name]:
                card = one_of(list(circuit.numbered), name)
                taken = {"held": f"{CHANGING} {card}", "lit": card}
            case ["lamp", name]:
                taken = {"held": f"{LIGHTING} {one_of(list(_lamps(circuit)), name)}", "lit": ""}
            case _:
                return None
        return {**setting, **(EMPTY_HANDED if taken["held"] == setting["held"] else taken)}

    def _changed(self, setting: Setting, words: Sequence[str]) -> Setting | None:
        """After a button in the tray."""
        circuit, (doing, _space, number) = self.built(setting), setting["held"].partition(" ")
        match words:
            case ["lay", gate]:
                laid = Lay(one_of(self.gates, gate)).on(circuit)
                return self.with_circuit(setting, laid, f"{FEEDING} {len(laid.cards)}")
            case ["drop"]:
                return {**setting, **EMPTY_HANDED}
            case ["swap", gate] if doing == CHANGING:
                swapped = Swap(number, one_of(self.gates, gate)).on(circuit)
                is_open = OPEN in swapped.numbered[number].inputs
                return self.with_circuit(setting, swapped, f"{FEEDING} {number}" * is_open)
            case ["rewire"] if doing == CHANGING:
                places = range(len(circuit.numbered[number].inputs))
                opened = edited(circuit, [Feed(number, place, OPEN) for place in places])
                return self.with_circuit(setting, opened, f"{FEEDING} {number}")
            case ["remove"] if doing == CHANGING:
                return self.with_circuit(setting, Remove(number).on(circuit))
            case ["undo"] if setting["earlier"].split():
                return self._undone(setting)
        return None

    def moved(self, setting: Setting, typed: str, solved: bool) -> tuple[Setting, bool]:
        words = typed.lower().split()
        after = None if solved else self._tapped(setting, words) or self._changed(setting, words)
        if not (after := after or self._looked_at(setting, words)):
            raise does_nothing(typed)
        return after, False

    def is_ready(self, setting: Setting) -> bool:
        return self.built(setting).is_complete

    def table(self, moment: Moment) -> Figure:
        circuit = self.built(moment.now)
        return compared(circuit, [circuit.columns.get(lamp.signal) for lamp in circuit.lamps], None, moment)

    def _prompt(self, circuit: Circuit, doing: str, number: str) -> str:
        if doing == LIGHTING:
            return _("Tap the signal for {lamp}.", lamp=_lamps(circuit)[number])
        if doing == CHANGING:
            return _("Card {number}: swap it, rewire it or take it away.", number=number)
        if doing != FEEDING:
            return "" if circuit.cards else _("Tap a gate card to lay it.")
        gate, inputs = circuit.numbered[number]
        if len(inputs) == 1:
            return _("Tap the signal that feeds {gate}.", gate=gate)
        if set(inputs) == {OPEN}:
            return _("Tap the first signal that feeds {gate}.", gate=gate)
        return _("Tap the second signal that feeds {gate}.", gate=gate)

    def _taps(self, circuit: Circuit, moment: Moment, values: drawing.Signals) -> Taps:
        held = moment.now["held"]

        def named(signal: Signal) -> str:
            return _("nothing") if signal == OPEN else signal_name(circuit, signal)

        def tap(label: str, move: str, is_held: bool, **marks: str) -> Tap:
            return Tap(label, {"data_move": move, "aria_pressed": str(is_held).lower(), **marks})

        signals = {
            each: tap(
                _("Wire from {signal}: {value}", signal=named(each), value=values.get(each, "?")),
                f"trace {each}",
                each == moment.now["lit"],
            )
            for each in _signals(circuit)
        }
        cards = {
            number: tap(
                _(
                    "Card {number}: {gate}, fed by {signals}",
                    number=number,
                    gate=gate,
                    signals=", ".join(map(named, inputs)),
                ),
                f"card {number}",
                held in (f"{CHANGING} {number}", f"{FEEDING} {number}"),
                data_id=f"card-{number}",
                data_from=f"gate-{gate}",
            )
            for number, (gate, inputs) in circuit.numbered.items()
        }
        lamps = {
            name: tap(
                _("Lamp {lamp}, fed by {signal}", lamp=name, signal=named(signal)),
                f"lamp {number}",
                held == f"{LIGHTING} {number}",
            )
            for number, (name, signal) in enumerate(circuit.lamps, start=1)
        }
        return Taps(True, signals=signals) if moment.solved else Taps(True, cards, signals, lamps=lamps)

    def _values(self, setting: Setting) -> tuple[Row, drawing.Signals]:
        circuit = self.built(setting)
        row = row_of(circuit.rows, setting["row"])
        return row, circuit.signals(row)

    def look(self, moment: Moment) -> Look:
        circuit, (doing, _space, number) = self.built(moment.now), moment.now["held"].partition(" ")
        (row, now), lit = self._values(moment.now), moment.now["lit"] or None
        # After a change of wiring, the old values belong to other wires.
        before = self._values(moment.before)[1] if moment.before["circuit"] == str(circuit) else now
        picture = drawing.on_felt(circuit, now, before, self._taps(circuit, moment, now), lit, legible=True)
        terms = [f"{name} = {circuit.terms[signal]}" for name, signal in circuit.lamps]
        if lit in circuit.numbered and not doing:
            terms = [_("Card {number}", number=lit) + f" = {circuit.terms[lit]}"]
        loose = [lamp.name for lamp in circuit.lamps if lamp.signal == OPEN]
        prompt = self._prompt(circuit, doing, number) if doing or not circuit.is_complete else ""
        if loose and not (prompt or lit):
            prompt = _("Lay another card, or tap the lamp {lamp} to wire it.", lamp=loose[0])
        usable = [
            each for each in _signals(circuit) if doing != FEEDING or number not in circuit.feeding([each])
        ]
        facts = {
            "circuit": circuit,
            "doing": doing,
            "prompt": prompt,
            "terms": terms,
            "cards": {gate: drawing.card(gate) for gate in self.gates},
            "is_full": len(circuit.cards) == MOST_CARDS,
            "signals": {
                each: gate_name(card.gate)
                if (card := circuit.numbered.get(each))
                else signal_name(circuit, each)
                for each in usable
            },
            "can_undo": bool(moment.now["earlier"]),
        }
        lamps = spoken(circuit.lamp_names, [now.get(lamp.signal, "?") for lamp in circuit.lamps])
        says = " ".join([prompt, f"{spoken(circuit.switches, row)}: {lamps}.", "; ".join(terms)])
        return Look(picture, says.strip(), self.table(moment), tray=Figure("wiring_tray.html", facts))
