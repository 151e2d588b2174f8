"""From a pupil's hand-in to the teacher's table."""

import html
import json
from dataclasses import replace
from email.message import EmailMessage
from io import BytesIO
from urllib.parse import quote

import openpyxl
import pytest

from bitdeck import catalog
from bitdeck.deals.deal import Deal
from bitdeck.homework import finding
from bitdeck.homework.assignment import Homework
from bitdeck.homework.finding import Found, TooMuch
from bitdeck.homework.hand_in import HandedWork, message, read_hand_in
from bitdeck.homework.results import sorted_out
from bitdeck.homework.roll import missing
from bitdeck.homework.standing import Standing, misconceptions
from bitdeck.tutor.tasks import work_on
from tests.homework.test_work import MARKUP, REFEREE, Pupil
from tests.support.commands import command
from tests.support.deals import play
from tests.support.games import SAMPLES
from tests.support.hand_ins import HOMEWORK, ROOT, text_of, wrapped, zipped
from tests.support.server import refused
from tests.support.tasks import tries

ADA, BEN = text_of("Ada", 4, 3, games=1), text_of("Bénédicte", 1, 1, who="b")
BOTH = [("Ada", 87, True), ("Bénédicte", 25, False)]


def found_in(content, file=""):
    (found := Found()).add(file, content.encode() if isinstance(content, str) else content)
    return found


def pupils(found):
    rows = [each for table in sorted_out(found.hand_ins) for each in table.facts()]
    return [(each["name"], each["score"], each["complete"]) for each in rows]


def mail(text, encoding, **attached):
    (letter := EmailMessage()).set_content(text, cte=encoding)
    for name, content in attached.items():
        letter.add_attachment(content, "application", "octet-stream", filename=name)
    return letter.as_bytes()


def as_page(text):
    words, _line_end, link = text.rpartition("\n")
    return f'<p>{html.escape(words)}<br><a href="{link}">{link[:60]}…</a></p>'


def behind_a_scanner(text):
    words, _line_end, link = text.rpartition("\n")
    return f"{words}\n<https://scanner.test/?url={quote(link, safe='')}&data=05>"


WAYS = {
    "chat": ("", f"[1/2/27, 10:01] Ada: Hi!\n{ADA}. Bye\n[1/2/27, 10:07] Ben: ({BEN})thanks"),
    "greeting on the next line": ("", f"{ADA}\nBest wishes\nAda\n{BEN}\nxx"),
    "quoted twice": ("", f"{BEN}\n" + wrapped(f"Ada wrote:\n{wrapped(ADA, quote='> ')}{BEN}", 60, "> ")),
    "links alone": ("", " ".join(each.split()[-1] for each in (ADA, BEN))),
    "a subject": ("", f"Subject: Re: {ADA.splitlines()[0]}\n\n{ADA}\n{BEN}"),
    "markdown": ("", f"{ADA}\n{BEN}".replace("_", r"\_").replace("-", r"\-")),
    "a link scanner": ("", behind_a_scanner(ADA) + behind_a_scanner(BEN)),
    "notepad": ("a.txt", f"{ADA}\r\n{BEN}".encode("utf-16")),
    "old windows": ("a.txt", f"{ADA}\r\n{BEN}".encode("cp1252")),
    "wrapped html": ("a.html", html.escape(wrapped(f"{ADA}\n{BEN}", quote="> ")).replace("\n", "<br>")),
    "a mail's source": ("", mail(f"{ADA}\n{BEN}", "quoted-printable")),
    "a saved mail": ("a.EML", mail(f"{ADA}\n{BEN}", "base64")),
    "an attachment": ("a.eml", mail(ADA, "8bit", ben=zipped({"mimetype": "", "content.xml": BEN}))),
    "attachments alone": ("a.eml", mail("Here!", "8bit", ada=ADA.encode(), ben=zipped({"b": BEN}))),
    "a platform's zip": (
        "a.zip",
        zipped(
            {
                "Ada_12_assignsubmission_onlinetext/onlinetext.html": as_page(ADA),
                "Ben_13_assignsubmission_file/work.docx": zipped(
                    {"[Content_Types].xml": "", "word/document.xml": f"{BEN[:-30]}</w:t><w:t>{BEN[-30:]}"}
                ),
                "__MACOSX/._work": "",
            }
        ),
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_hand_ins_are_found_however_they_come(way):
    found = found_in(*reversed(WAYS[way]))
    assert (pupils(found), found.unread) == (BOTH, [])


def test_a_line_may_be_wrapped_anywhere():
    for width in range(12, 100):
        found = found_in(wrapped(f"{ADA}\n{BEN}", width, ">> "))
        assert (pupils(found), found.unread) == (BOTH, []), width


def test_a_damaged_one_is_named_and_never_misread():
    start = ADA.index("collect")
    for at in range(start, len(ADA)):
        for damaged in (
            ADA[:at],
            ADA[:at] + ADA[at + 1 :],
            *(ADA[:at] + new + ADA[at + 1 :] for new in "Aq7"),
        ):
            found = found_in(f"{damaged}\n\n{BEN}")
            named = [each.near for each in found.unread]
            assert (pupils(found), named) in [(BOTH, []), (BOTH[1:], ["Ada · 7b"])], damaged


def test_a_damaged_link_alone_is_named_by_the_line_before_it():
    found = found_in(f"{BEN}\n10:03 Ada: {ADA.split()[-1][:-20]}")
    assert [each.near for each in found.unread] == ["10:03 Ada:"]


def test_a_file_with_no_hand_in_is_named():
    found = found_in(
        zipped({"Ada/a.txt": ADA, "Cem/a.txt": "I forgot.", "Eva/a.zip": zipped({"a": ADA})[:-9]})
    )
    assert (pupils(found), [each.file for each in found.unread]) == (BOTH[:1], ["Cem/a.txt", "Eva/a.zip"])


def test_a_picture_is_left_to_whoever_can_scan_and_named_otherwise():
    picture = b"\x89PNG..."
    document = zipped({"mimetype": "", "code.png": picture, "Thumbnails/thumbnail.png": picture})
    content = zipped({"Ada/a.odt": document, "Ben/b.pdf": b"%PDF-1.7"})
    assert [(each.file, each.why.split()[0]) for each in found_in(content).unread] == [
        ("Ada/a.odt/code.png", "Pictures"),
        ("Ben/b.pdf", "PDF"),
    ]
    (found := Found(can_scan=True)).add("7b.zip", content)
    assert (found.pictures, len(found.unread)) == ([("Ada/a.odt/code.png", picture)], 1)


@pytest.mark.parametrize(
    "content",
    [
        lambda: bytes(finding.MOST_BYTES + 1),
        lambda: zipped({"a": bytes(finding.MOST_UNPACKED + 1)}),
        lambda: b"collect?in=" * 30_000,
    ],
)
def test_too_much_is_refused(content):
    with pytest.raises(TooMuch):
        found_in(content())


def test_the_further_counts_and_two_of_one_name_stay_two():
    texts = [
        text_of("Anna", 3, 3),
        text_of("anna ", 1, 1),
        text_of("Anna", who=""),
        text_of("Anna", 2, 2, "b"),
    ]
    for order in (texts, texts[::-1]):
        (table,) = sorted_out(found_in("\n".join(order)).hand_ins)
        assert sorted(each.standing.score for each in table.rows) == [50, 75]
        assert [each.name.title() for each in table.rows] == ["Anna", "Anna (2)"]


@pytest.mark.parametrize(
    ("listed", "handed_in", "absent"),
    [
        ("Müller, Zoë\r\n\r\nBen Ott\n", ["zoe mueller"], ["Ben Ott"]),
        ("Ada, Ben; Cem", ["ben "], ["Ada", "Cem"]),
        ("1. Anna Alt\n2. Ben Ott", ["Anna"], ["2. Ben Ott"]),
        ("Anna Alt\nAnna Neu", ["Anna"], ["Anna Alt", "Anna Neu"]),
        ("Anna Alt\nAnna Neu", ["Anna", "Anna Neu"], []),
        ("Anna\nAnna", ["Anna", ""], ["Anna"]),
        ("Anna Alt\nAnna Neu\nBen Ott", ["Anna", "anna"], ["Ben Ott"]),
        ("Anna Alt\nAnna Neu\nAnna Ott", ["Anna", "Anna"], ["Anna Alt", "Anna Neu", "Anna Ott"]),
        ("Anna Alt\nAnna Neu", ["Anna A."], ["Anna Neu"]),
        ("Öz, Mia\nAlt, Mia", ["Mia Ö"], ["Alt, Mia"]),
        ("Jo Maier\nJo Müller", ["Jo M."], ["Jo Maier", "Jo Müller"]),
        ("Jo Maier\nJo Müller", ["Jo Mü."], ["Jo Maier"]),
        ("Jo M.\nJo K.", ["Jo Müller"], ["Jo K."]),
        ("Jana Alt\nBen Ott", ["Jan"], ["Jana Alt", "Ben Ott"]),
        ("Nr.\tNachname\tVorname\n1\tY\u0131lmaz\tÇağla\n2\tOtt\tBen", ["Cagla Yilmaz"], ["2 Ott Ben"]),
        ("Mu\u0308ller\nOtt", ["Müller"], ["Ott"]),
        ("", ["Anna"], []),
    ],
)
def test_who_is_missing(listed, handed_in, absent):
    assert missing(listed, handed_in) == absent


def test_what_the_class_gets_wrong_leads_to_practice(server):
    first, second = list(misconceptions())[:2]
    texts = [text_of("Ada", 4, 1, found=[first, second]), text_of("Ben", 2, 1, found=[second, "gone.since"])]
    (table,) = sorted_out(found_in("\n".join(texts)).hand_ins)
    assert [(each.title, each.extent) for each in table.troubles] == [
        (misconceptions()[second], "2 pupils"),
        (misconceptions()[first], "1 pupil"),
        (HOMEWORK.parts[0].activity.spoken(), "2 of 6 right at the first try"),
    ]
    assert {server.http.get(f"/{each.path}").status_code for each in table.troubles} == {200}


def test_practice_keeps_to_the_gates_that_were_taught():
    homework = Homework.read("", [REFEREE | {"gates": ["AND", "NAND"]}])
    standing = Standing(homework, found={"digitalo.negation", "digitalo.xor_as_or"})
    (table,) = sorted_out({"word": HandedWork("Ada", standing)})
    assert {each.path for each in table.troubles} == {
        "practice/digitalo/negation?gates=AND,NAND",
        "practice/digitalo/xor_as_or",
    }


def test_a_stuck_pupil_is_told_from_one_who_has_not_begun(server):
    def handed(pupil, name):
        body = {"kept": pupil.kept, "name": name}
        return server.http.post(f"/api/homework/{pupil.link}/hand-in", json=body).json()["text"] + "\n"

    ada, ben = (Pupil(server, REFEREE | {"count": 2}) for _pupil in range(2))
    task = ada.tell(part=0)["next_task"]
    ada.tell(part=0, task=task, attempt=tries(work_on(task))[1][0])
    early = handed(ada, "Ada") + handed(ben, "Ben")
    (table,) = sorted_out(found_in(early).hand_ins)
    assert [each["parts"][0]["stuck"] for each in table.facts()] == [True, False]
    assert [row[3] for row in table.sheets()[0][2]] == [0, None]
    assert [each.extent for each in table.troubles] == ["0 of 1 right at the first try"]
    picture = server.http.post("/api/collect/table", json={"words": list(table.hand_ins)}).json()["picture"]
    assert picture.count("0/2 · stuck") == 1

    ada.solve(task)
    for text in (early + handed(ada, "Ada"), handed(ada, "Ada") + early):
        (table,) = sorted_out(found_in(text).hand_ins)
        assert [each["parts"][0]["stuck"] for each in table.facts()] == [False, False]


def test_from_work_to_a_spreadsheet_in_which_names_stay_text(server):
    def hand_in(pupil, name):
        sent = server.http.post(
            f"/api/homework/{pupil.link}/hand-in", json={"kept": pupil.kept, "name": name}
        )
        return sent.raise_for_status().json()["text"]

    ada, namesake, joker = (Pupil(server, REFEREE | {"count": 2}, title=MARKUP) for _pupil in range(3))
    texts = [hand_in(joker, "=1+1"), hand_in(joker, MARKUP)]
    for pupil in (ada, ada, namesake):
        pupil.solve(pupil.tell(part=0)["next_task"])
        texts.append(hand_in(pupil, "Ada"))
    assert f"{server.url}/collect?in=" in texts[0]
    assert "for practice" in texts[0]
    found = server.http.post("/api/collect/find", content="\n".join(texts)).json()
    body = {"words": found["words"], "names": "Ada\n@Cem"}
    picture = server.http.post("/api/collect/table", json=body).json()["picture"]
    assert (found["unread"], "<script>" in picture, "@Cem" in picture) == ([], False, True)
    book = openpyxl.load_workbook(BytesIO(server.http.post("/api/collect/workbook", json=body).content))
    rows = [row[:4] for row in book["Pupils"].values][1:]
    assert rows == [
        (MARKUP, 0, "No", None),
        ("=1+1", 0, "No", None),
        ("Ada", 100, "Yes", 100),
        ("Ada (2)", 50, "No", 50),
    ]
    assert (book["Pupils"]["A3"].data_type, book["Missing"]["A2"].value) == ("s", "@Cem")
    damaged = server.http.post(f"/api/homework/{ada.link}/hand-in", json={"kept": ada.kept[:-9]})
    assert refused(damaged) == (422, "bad_homework")


def test_a_round_ranks_what_replays():
    deal = Deal("binary", catalog.game("binary").options(), "7b")
    (weak, _end), (good, end) = play(deal, "Ada"), play(deal, "Ben", "greedy")
    forged = replace(play(replace(deal, bot="random"), "Cem", "greedy")[0], deal=deal)
    games = [
        weak,
        forged,
        replace(good, name="Dan", picks=good.picks[:4]),
        good,
        replace(good, who="2"),
        good,
    ]
    (table,) = sorted_out(found_in("\n".join(message(each, ROOT, "").text for each in games)).hand_ins)
    assert [(each.place, each.name, bool(each.remark)) for each in table.rows] == [
        (1, "Ben", False),
        (1, "Ben (2)", False),
        (3, "Ada", False),
        (None, "Cem", True),
        (None, "Dan", False),
    ]
    assert table.rows[0].outcome.endswith(f"{end.scores[0]} : {end.scores[1]}")
    assert table.rows[-1].outcome == "Gave up"
    (after_an_update,) = sorted_out({forged.link: read_hand_in(forged.link)})
    assert after_an_update.rows[0].place == 1


def test_the_command_reads_the_sample(tmp_path):
    (tmp_path / "ben.txt").write_text(BEN[:-9], "utf-8")
    files = [SAMPLES / "hand-ins-1.txt", tmp_path]
    answer = json.loads(command("collect", *files, "--json").stdout)
    assert [(each["name"], each["score"], each["complete"]) for each in answer["pupils"]] == BOTH
    assert answer["pupils"][0]["misconceptions"] == [misconceptions()["binary.addition"]]
    assert [each["near"] for each in answer["unread"]] == ["Bénédicte · 7b"]
    done = command("collect", *files, "--out", tmp_path / "7b.xlsx")
    assert (done.returncode, "Ada        87" in done.stdout, "ben.txt" in done.stderr) == (0, True, True)
    sheet = openpyxl.load_workbook(tmp_path / "7b.xlsx")["Pupils"]
    assert (sheet["B1"].value, sheet["B2"].value) == ("Practice score in %", 87)


@pytest.mark.parametrize("words", [["nowhere.txt"], ["-"], ["-", "--out", "a.csv"]])
def test_the_command_says_what_is_wrong(words):
    done = command("collect", *words, stdin=b"Hello")
    assert (done.returncode, done.stdout, done.stderr.splitlines()[-1][:9]) == (1, "", "bitdeck: ")
