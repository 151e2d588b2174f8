"""Every lesson and every kind of puzzle, and a way through one."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from bitdeck import catalog
from bitdeck.course.panel import Panel
from bitdeck.plugin.bench import Bench, NoSuchAnswer
from bitdeck.plugin.teaching import BenchKind, Question
from bitdeck.tutor.links import AtBench, Linked, link_to
from bitdeck.tutor.tasks import chapter_named, kind_named, work_on

TAUGHT = [game for game in catalog.games() if game.teaching]
CHAPTERS = [(game.name, chapter.name) for game in TAUGHT for chapter in game.teaching.chapters]
KINDS = [(game.name, kind.name) for game in TAUGHT for kind in game.teaching.puzzles]
BENCH_CHAPTERS = [each for each in CHAPTERS if isinstance(chapter_named(*each).steps()[0].what, Bench)]
BENCH_KINDS = [each for each in KINDS if isinstance(kind_named(*each), BenchKind)]
every_table_chapter = pytest.mark.parametrize(
    ("game", "chapter"), [each for each in CHAPTERS if each not in BENCH_CHAPTERS]
)
every_table_kind = pytest.mark.parametrize(
    ("game", "kind"), [each for each in KINDS if each not in BENCH_KINDS]
)
every_chapter = pytest.mark.parametrize(("game", "chapter"), CHAPTERS)
every_kind = pytest.mark.parametrize(("game", "kind"), KINDS)


def some_puzzles(game, kind, level, count):
    positions = islice(kind_named(game, kind).positions(Random(level), level), count)
    if (game, kind) in BENCH_KINDS:
        return [link_to(AtBench(game, kind, words)) for words in positions]
    return [link_to(Linked(view, kind, move)) for view, move in positions]


def _next_at_bench(work):
    """The first move of the shortest end of its solution that still solves it."""
    moves = work.task.what.moves_from(work.moment.now)
    for start in reversed(range(len(moves))):
        after = work
        with suppress(NoSuchAnswer):
            for move in moves[start:]:
                if (after := after.tried(move)[0]).done:
                    return moves[start]
    raise AssertionError("Its solution does not solve it.")


def tries(work):
    """The right tries and the wrong ones, as text."""
    what = work.task.what
    if isinstance(what, Panel):
        return [_next_at_bench(work)], []
    if isinstance(what, Question):
        return sorted(what.choice.right), sorted(what.choice.answers - what.choice.right)
    right = sorted(map(str, what.right(work.view)))
    return right, [str(move) for move in work.view.legal() if str(move) not in right]


def solution(reference):
    work, moves = work_on(reference), []
    if isinstance(bench := work.task.what, Bench) and not isinstance(bench, Panel):
        return tuple(bench.moves_from(bench.start))
    while not work.done:
        moves.append(tries(work)[0][0])
        work, _outcome = work.tried(moves[-1])
    return tuple(moves)
