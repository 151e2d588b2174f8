"""The zip files that Moodle and ILIAS give, and what students put into them."""

import os
from random import Random
from zipfile import ZIP_BZIP2

import pytest

from bitdeck.core.errors import BitdeckError
from bitdeck.lab.league import listing
from bitdeck.lab.league.platforms import feedback_folder
from bitdeck.lab.league.submissions import Folder
from tests.support.league import bot, notebook, zipped

BOT, MOODLE = bot(), "_assignsubmission_file"


@pytest.fixture
def read(tmp_path):
    def read(files, **options):
        (tmp_path / "export.zip").write_bytes(files if isinstance(files, bytes) else zipped(files, **options))
        found = Folder(tmp_path / "export.zip", None)
        assert [each.name for each in tmp_path.iterdir()] == ["export.zip"]
        return found

    return read


def rows(folder):
    return [(each.name, each.student.id, sorted(each.files)) for each in folder.submissions()]


@pytest.mark.parametrize(
    "layout",
    [
        f"{{first}} {{last}}_{{id}}{MOODLE}/{{file}}",
        f"{{first}} {{last}}_{{id}}{MOODLE}_/{{file}}",
        f"{{first}} {{last}}_{{id}}{MOODLE}_{{file}}",
        f"AI_WS_bots_26/{{first}} {{last}}_{{id}}{MOODLE}\\{{file}}",
        "{last}_{first}_u_{id}_{id}/{file}",
        "Blatt 1/Abgaben/{last}_{first}_u{id}_{id}/{file}",
        "Blatt 1/Consegne/{last}_{first}_u{id}_{id}/Late Submission - {file}",
    ],
)
@pytest.mark.parametrize("students", [1, 2])
def test_every_layout_gives_the_name_the_id_and_the_files_as_handed_in(read, layout, students):
    people = [("Ada Maria", "Berg", "17"), ("Ben", "Celan", "204")][:students]
    files = {
        layout.format(first=first, last=last, id=number, file=file): source
        for first, last, number in people
        for file, source in {"bot.py": bot(top="import my_tools"), "my_tools.py": ""}.items()
    }
    folder = read(files | {"Blatt 1/Blatt 1.xlsx": ""} if "Blatt" in layout else files)
    assert rows(folder) == [(f"{first} {last}", n, ["bot.py", "my_tools.py"]) for first, last, n in people]
    assert folder.left_out() == folder.without_bot() == []


@pytest.mark.parametrize("name", ["Y__lmaz_Ay__e", "__ahin_Emre", "Kaya_Ay__e", "Nguy___n_Th___"])
def test_a_name_that_ilias_has_garbled_keeps_its_id_and_login(read, name):
    [found] = read({f"Blatt/Abgaben/{name}_ab12_34/bot.py": BOT}).submissions()
    assert found.student[:3] == (name, "34", "ab12")
    assert feedback_folder(found.student) == f"multi_feedback_league/{name}_ab12_34"


@pytest.mark.parametrize(
    ("names", "meant"),
    [
        (["botpy.sec", "toolspy.sec"], ["bot.py", "tools.py"]),
        (["bot.py.txt"], ["bot.py"]),
        (["bot.ipynb.json"], ["bot.ipynb"]),
        (["bot.py", "Late Submission - bot.py.txt"], ["bot.py", "bot.py.txt"]),
    ],
)
def test_a_suffix_that_a_program_has_added_hides_no_bot(read, names, meant):
    files = {f"Berg_Ada_ab_1/{name}": notebook(BOT) if "ipynb" in name else BOT for name in names}
    [found] = read(files).submissions()
    assert (found.path, sorted(found.files)) == (f"Berg_Ada_ab_1/{names[0]}", meant)


def test_a_team_is_one_row(read):
    members = {"Team 7/Berg_Ada_ab_1/bot.py": BOT, "Team 7/Celan_Ben_bc_2/bot_old.py": BOT}
    assert rows(read({f"Blatt/Abgaben/{name}": BOT for name in members})) == [("Team 7", "7", ["bot.py"])]


@pytest.mark.parametrize("code_page", ["cp437", "cp850", "cp1252", "utf-8"])
@pytest.mark.parametrize("names", [["Müller", "Möller", "Groß", "Bär"], ["Niccolò"], ["André", "Hernández"]])
@pytest.mark.parametrize("packed", [True, pytest.param(False, marks=pytest.mark.bubblewrap)])  # Linux's disks
def test_names_in_an_old_code_page_come_out_right(read, tmp_path, code_page, names, packed):
    files = {f"{name}_1{MOODLE}_bot.py": BOT for name in names}
    for name in () if packed else files:
        (tmp_path / os.fsdecode(name.encode(code_page))).write_text(BOT)
    folder = read(files, code_page=code_page) if packed else Folder(tmp_path, None)
    assert {each.name for each in folder.submissions()} == set(names)


@pytest.mark.parametrize(
    ("taken", "others"),
    [
        ("bot.py", ["bot_old.py", "bot2.py", "bot.ipynb", "more/bot.py"]),
        ("bot (10).py", ["bot.py", "bot (2).py"]),
        ("clever.py", ["old/bot.py", "clever - Kopie.py", "example.py", "test_clever.py"]),
        ("golden_v10.py", ["golden_v9.py", "golden.py"]),
        ("bot.ipynb", ["bot_alt.py"]),
    ],
)
def test_of_a_students_bots_one_is_taken_and_the_others_are_named(read, taken, others):
    home = f"Ada_1{MOODLE}"
    files = {f"{home}/{name}": notebook(BOT) if "ipynb" in name else BOT for name in [taken, *others]}
    [found] = read(files).submissions()
    assert (found.path, set(found.not_taken)) == (f"{home}/{taken}", {f"{home}/{name}" for name in others})


def test_a_students_zip_is_opened_without_its_clutter_and_makes_no_other_student(read):
    own = {
        "work/bot.py": BOT,
        "work/data/table.zip": zipped({"table.txt": ""}),
        "work/env/pyvenv.cfg": "",
        "work/env/lib/bot.py": BOT,
        "__MACOSX/work/._bot.py": "",
        f"Ben_2{MOODLE}/bot_old.py": BOT,
    }
    folder = read({f"Ada_1{MOODLE}/all.ZIP": zipped(own), f"Ada_1{MOODLE}/bot_old.py": BOT})
    assert rows(folder) == [("Ada", "1", ["bot.py", "data/table.zip"])]
    assert folder.submissions()[0].path == f"Ada_1{MOODLE}/all.ZIP/work/bot.py"
    assert folder.left_out() == []


def with_password(data):
    flags = data.index(b"PK\1\2") + 8
    return data[:flags] + b"\1" + data[flags + 1 :]


HAND_INS = {
    "cannot be unpacked safely": [
        zipped({"../bot.py": BOT}),
        zipped({"a\\..\\..\\bot.py": BOT}),
        zipped({"C:/bot.py": BOT}),
        zipped({"bot.py": BOT, "a": "", "a/b": ""}),
        zipped({"bot.py": BOT, "a" * 256: ""}),
    ],
    "damaged": [b"", zipped({"bot.py": BOT})[:-30]],
    "password": [with_password(zipped({"bot.py": BOT}))],
    "unusual way": [zipped({"bot.py": BOT}, compress_type=ZIP_BZIP2)],
    "is empty": [zipped({})],
    "more than 2000 files": [zipped(dict.fromkeys(map(str, range(2001)), ""))],
    "more than 1 MB": [
        zipped({"bot.py": " " * 1_000_001}),
        zipped({f"{number}.zip": zipped({"a.txt": " " * 600_000}) for number in range(2)}),
    ],
    "inside 2 other zip files": [zipped({"b.zip": zipped({"c.zip": zipped({"bot.py": BOT})})})],
}


@pytest.mark.parametrize("reason", HAND_INS)
def test_a_bad_zip_costs_only_its_author_who_is_told_why(read, monkeypatch, reason):
    monkeypatch.setattr(listing, "STUDENTS_MEGABYTES", 1)
    for data in HAND_INS[reason]:
        folder = read({f"Ada_1{MOODLE}/a.zip": data, f"Ben_2{MOODLE}/b.zip": zipped({"bot.py": BOT})})
        assert rows(folder) == [("Ben", "2", ["bot.py"])]
        [ada] = folder.without_bot()
        assert (ada.student.id, reason in ada.problem) == ("1", True)


def test_a_hand_in_without_a_file_has_a_row(read):
    files = {
        "Ada_1_assignsubmission_onlinetext/onlinetext.html": BOT,
        f"Ben_2{MOODLE}/.hidden": "",
        f"Cem_3{MOODLE}/": "",
        f"Dora_4{MOODLE}/bot.rar": "",
        "Eva_5_assignsubmission_onlinetext_onlinetext.html": "",
        f"Eva_5{MOODLE}_bot.py": BOT,
    }
    folder = read(files)
    assert rows(folder) == [("Eva", "5", ["bot.py"])]
    assert [(each.name, each.problem[:33]) for each in folder.without_bot()] == [
        ("Ada", "onlinetext.html: It is text typed"),
        ("Ben", "The folder has no .py file."),
        ("Cem", "The folder has no .py file."),
        ("Dora", "bot.rar: It is an archive, but no"),
    ]


def test_an_export_that_is_too_large_or_holds_a_student_twice_is_refused(read, monkeypatch):
    with pytest.raises(BitdeckError, match="the same student's file"):
        read({f"Blatt {number}/Abgaben/Berg_Ada_ab_1/bot.py": BOT for number in (1, 2)})
    monkeypatch.setattr(listing, "MOST_MEGABYTES", 1)
    with pytest.raises(BitdeckError, match="more than 1 MB"):
        read({"a.py": "#" * 600_000, "b.py": "#" * 600_000})
    monkeypatch.setattr(listing, "MOST_FILES", 1)
    with pytest.raises(BitdeckError, match="more than 1 files"):
        read({"a.py": BOT, "b.py": BOT})


def test_a_damaged_export_gives_a_message_and_never_other_code(read):
    whole, rng, refused = zipped({f"Ada_1{MOODLE}/bot.py": BOT, f"Ben_2{MOODLE}/bot.py": BOT}), Random(1), 0
    for place in range(len(whole)):
        try:
            found = read(whole[:place] + rng.randbytes(1) + whole[place + 1 :]).submissions()
        except BitdeckError:
            refused += 1
        else:
            assert all(each.problem or [*each.files.values()] == [BOT.encode()] for each in found)
    assert refused
