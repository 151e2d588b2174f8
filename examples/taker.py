"""A bot for Binary: it takes a trick if it can, and gives away as little as it can."""

from operator import and_, or_, xor

OPERATORS = {"AND": and_, "OR": or_, "XOR": xor}


class Taker:
    game = "binary"

    def choose(self, view):
        facts = view.facts()
        mine = str(facts["digits"][view.seat])  # "1" wants 1111, "0" wants 0000

        def worth(move):
            verb, *words = str(move).split()  # "play NOT1011 OR0101" or "bonus OR"
            cards = words[:2] if verb == "play" else facts["hand"]
            operator = next(name for word in words if (name := word.rstrip("01")) in OPERATORS)
            result = OPERATORS[operator](*(int(card[-4:], 2) for card in cards))
            good_bits = f"{result:04b}".count(mine)
            if verb == "bonus":
                return good_bits
            points = sum(2 if card.startswith("NOT") else 1 for card in cards)
            return {4: points, 0: -2 * points}.get(good_bits, -points)

        return max(view.legal(), key=worth)
