import re
import tracemalloc

import pytest

from bitdeck import text
from bitdeck.classroom.plans import BadPlan, read_plan, text_of
from bitdeck.classroom.ready import ready_plan

PLAN = """title = "Mine"

[[step]]
title = "Talk"
minutes = 5
activity = "talk"
questions = "Why?"

[[step]]
title = "Play"
minutes = 10
activity = "games"
game = "digitalo"
options = { level = "hard", gates = ["AND", "OR"], bits = 3 }
"""


@pytest.mark.parametrize(
    "saved",
    [
        lambda plan: b"\xef\xbb\xbf" + plan.replace("\n", "  \r\n\r\n").encode(),
        lambda plan: plan.replace("\n", "\r").encode(),
        lambda plan: plan.replace(" = ", "\xa0= ").encode(),
        lambda plan: plan.replace("[[step]]", "[[ Step ]]").replace("minutes", "Minutes").encode(),
        lambda plan: (
            plan.replace('"games"', '" Games "')
            .replace('"digitalo"', '"Digitalo"')
            .replace("3 }", '"3" }')
            .encode()
        ),
        lambda plan: plan.replace(" = ", "\u202f=\u2009\u200b\u3000").encode(),
        lambda plan: plan.replace('level = "hard"', 'Level = "HARD"').rstrip().encode(),
    ],
)
def test_a_plan_as_people_save_it_reads_the_same(saved):
    assert read_plan(text_of(saved(PLAN))) == read_plan(PLAN)
    assert read_plan(PLAN).steps[1].activity.options == {"level": "hard", "bits": 3, "gates": ["AND", "OR"]}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Play"', "„Play“", 'Line 10, "title = „Play“": Texts need straight quotation marks'),
        ('"Play"', '"Play”', 'Line 10, "title = "Play”": Texts need straight quotation marks'),
        ('"Play"', "'Play’  # soon", "Texts need straight quotation marks"),
        ('"Why?"', '["Why?“, "How?"]', "Texts need straight quotation marks"),
        ('"Play"', '"""Play\nnow""”', 'Line 11, "now""”": Texts need straight quotation marks'),
        ('"Play"', '"A „good“ game', "Check its quotation marks"),
        ('"Play"', '"""„Play“"""\nminutes', 'Line 11, "minutes": Check'),
        ("minutes = 10", "minutes = \u200e10", "invisible character (U+200E)"),
        ('"Play"', '"Play', 'Line 10, "title = "Play": Check its quotation marks'),
        ('"Why?"\n\n[[step]]', '"Why?"', "Is a line [[step]] missing above it?"),
        ("minutes = 10", 'minutes = "ten"', "Step 2, from line 9: minutes must be a whole number"),
        ('"games"', '"game"', 'Step 2, from line 9: activity cannot be "game". Choose from: talk, lesson,'),
        ('game = "digitalo"', "", "Step 2, from line 9: game is missing"),
        ("questions", "question", 'Step 1, from line 3: A step has no "question". Choose from: title,'),
        ('questions = "Why?"', "hints = true", '"hints" does not belong to the activity talk'),
        ('questions = "Why?"', "hints = True", "Write true and false in small letters"),
        ("bits = 3", "bits = 30", "Step 2, from line 9: The option bits cannot be"),
        ('title = "Mine"', "", "At the top: title must be a text"),
        ('title = "Mine"', 'titel = "Mine"', 'not "titel"'),
        (PLAN[14:], "", "A lesson has 1 to 40 steps"),
        (PLAN[14:], PLAN[14:] * 21, "A lesson has 1 to 40 steps"),
    ],
)
def test_a_mistake_is_reported_by_its_place_and_cause(old, new, message):
    with pytest.raises(BadPlan, match=re.escape(message)):
        read_plan(PLAN.replace(old, new))


PAST_A_LIMIT = {
    "brackets": ("a = " + "[" * 5000, "32 levels"),
    "lists": ("a = " + "[" * 40 + "]" * 40, "32 levels"),
    "dotted key": ("a." * 30_000 + "a = 1", "32 levels"),
    "quoted key": ('"\\"" . \'b\'.' * 5000 + "a = 1", "32 levels"),
    "header": ("[[" + "a." * 30_000 + "a]]", "32 levels"),
    "inline key": ("a = { b = 1, " + "a." * 30_000 + "a = 1 }", "32 levels"),
    "hexadecimal": ("a = 0x" + "f" * 5000, "number that is too long"),
    "decimal": ("a = " + "9" * 5000, "number that is too long"),
    "size": ("#" * 66_000, "64 KiB"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_in_little_memory(name):
    line, limit = PAST_A_LIMIT[name]
    tracemalloc.start()
    try:
        with pytest.raises(BadPlan, match=limit):
            read_plan(text_of((PLAN + line).encode()))
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_dots_in_a_text_are_no_key():
    assert read_plan(PLAN.replace("Why?", "Why. " * 100)).steps[0].questions == [("Why. " * 100).strip()]


@pytest.mark.parametrize(("saved", "kind"), [(b"{\\rtf1\\ansi title", "RTF"), (b"PK\3\4\xff", "DOCX")])
def test_a_word_processors_file_is_named(saved, kind):
    with pytest.raises(BadPlan, match=f"{kind}.*plain text"):
        text_of(saved)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(encoding):
    with text.speaking("de"):
        saved = ready_plan("digit").decode().encode(encoding)
    with pytest.raises(BadPlan, match="UTF-8"):
        text_of(saved)


def test_the_gates_at_the_top_hold_for_the_worksheet_and_each_step_that_names_none():
    top = 'gates = ["UND", "∨", "nand"]\nworksheet = "digitalo"\ntasks = "which_fits"\ndifficulty = [1, 2]\n'
    step = '[[step]]\ntitle = "a"\nminutes = 1\nactivity = "puzzles"\n'
    topics = ['game = "binary"\ntopic = "work"', 'game = "digit"\ntopic = "which"']
    topics.append('game = "digitalo"\ntopic = "flip"\ngates = "ODER ⊕"')
    plan = read_plan(
        top + PLAN.replace('"AND", "OR"', '"und", "⊕"') + "".join(f"{step}{each}\n" for each in topics)
    )
    assert [step.activity.gates for step in plan.steps[2:]] == [["AND", "OR"], [], ["OR", "XOR"]]
    assert plan.steps[1].activity.options["gates"] == ["AND", "XOR"]
    assert plan.sheet.query() == {"tasks": "which_fits", "difficulty": "1,2", "gates": "AND,OR,NAND"}


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ('tasks = ["which_fits"]', "tasks is for a worksheet"),
        ('worksheet = "digit"\ntasks = ["which_fits"]', "same_figure, one_move_away"),
        ('worksheet = "digit"\ndifficulty = 4', "1, 2, 3"),
        ('gates = "UND"', "At the top: Choose at least two"),
        ("gates = { a = 1 }", "At the top: There is no gate"),
    ],
)
def test_a_mistake_in_the_choices_at_the_top_is_named(added, message):
    with pytest.raises(BadPlan, match=message):
        read_plan(f"{added}\n{PLAN}")
