from collections import Counter
from itertools import permutations
from random import Random

import pytest
from markupsafe import Markup

from bitdeck import names, text
from bitdeck.classroom import seating
from bitdeck.classroom.data_sheet import STORED
from bitdeck.classroom.ranking import ranking
from bitdeck.classroom.room import ALIASES, MOST_PUPILS, Result, Room, Sitting
from bitdeck.problems import Problem
from bitdeck.render.templates import fragment
from bitdeck.storage import schema


@pytest.mark.parametrize(("pupils", "size", "rounds"), [(30, 2, 10), (7, 2, 4), (29, 3, 4), (32, 4, 3)])
def test_nobody_meets_anybody_twice_for_some_rounds_and_bots_fill_one_table(pupils, size, rounds):
    met, rng = Counter(), Random(0)
    for _round in range(rounds):
        groups = seating.groups(range(1, pupils + 1), size, met, rng)
        assert sorted(filter(None, sum(groups, []))) == list(range(1, pupils + 1))  # noqa: RUF017
        assert ({len(group) for group in groups}, sum(None in group for group in groups)) == (
            {size},
            pupils % size > 0,
        )
        met.update(pair for group in groups for pair in permutations(group, 2))
    assert max(met.values()) == 1


def test_pupils_are_ranked_against_those_with_the_same_cards():
    def game(leg, pupils, lead):
        results = [Result((each > 0) + (each == 0) / 2, each, 0) for each in (lead, -lead)]
        return Sitting("", 1, leg, "binary", True, pupils, 0, 1, results)

    # Seat 0 has the better cards. Pupil 3 loses with them, and pupil 6 only has a bot's table.
    ranks = ranking(
        [
            game(1, [1, 2], 10),
            game(1, [3, 4], -2),
            game(1, [None, 6], 10),
            game(2, [2, 1], 4),
            game(2, [4, 3], 9),
        ],
        range(1, 7),
    )
    assert [tuple(rank) for rank in ranks] == [
        (1, 1, 100, 2),
        (1, 4, 100, 2),
        (3, 2, 12.5, 2),
        (4, 3, 0, 2),
        (5, 6, 25, 1),
    ]


def test_a_half_percent_is_rounded_up_and_fewer_games_are_shown():
    ranks = [
        {"place": place, "name": "", "percent": percent, "games": games}
        for place, percent, games in [(1, 87.5, 2), (2, 62.5, 2), (3, 12.4, 2), (4, 100, 1)]
    ]
    shown = Markup(fragment("class_rank_list.html", ranks=ranks).replace("</li>", " ")).striptags()
    assert shown == "1. 88% 2. 63% 3. 12% 4. 1 game · 100%"


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_there_is_an_alias_for_every_pupil(language):
    with text.speaking(language):
        aliases = text.gettext(ALIASES).split(", ")
    assert sum(not names.is_taken(alias, aliases[:n]) for n, alias in enumerate(aliases)) >= MOST_PUPILS


def test_no_name_is_invisible_or_looks_like_another_and_real_ones_stay_whole():
    room = Room("C", "", "", "", "en", typed_names=True)
    family = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
    for typed in ("Lea", "Anna\xadlena", family * 6, "\u3164"):
        room.admit(typed, typed)
    *typed, alias = [pupil.name for pupil in room.pupils.values()]
    assert (typed, alias in ALIASES.split(", ")) == (["Lea", "Annalena", family * 6], True)
    for double in ("Lea\u3164", "L\u0435a", "LEA"):
        with pytest.raises(Problem, match="looks like it"):
            room.rename(2, double)


def test_the_data_sheet_names_every_column_once():
    named = [each.split(": ") for sentences in STORED.values() for each in sentences.values()]
    assert sorted(f"{table}.{column}" for table, columns in named for column in columns.split()) == sorted(
        str(column) for table in schema.metadata.tables.values() for column in table.columns
    )
