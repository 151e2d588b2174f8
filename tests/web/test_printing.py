from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil

from tests.printing.test_exams import NUMBER, pdf_of, tasks_of
from tests.support.pdfs import ordered
from tests.support.server import Server, eventually, refused


def test_the_server_prints_what_the_command_does(server):
    answer = server.http.get("/print/digitalo/worksheet/file?seed=5&lang=de&title=%23%C3%A4")
    assert answer.headers["content-type"] == "application/pdf"
    assert answer.content == ordered(
        "digitalo", "worksheet", language="de", style="iec", seed="5", title="#ä"
    )


def test_an_impossible_order_is_refused_in_the_callers_language(server):
    assert refused(server.http.get("/print/digit/deck/file?paper=a3")) == (422, "bad_option")
    assert (
        "1260 Karten"
        in server.http.get("/print/digitalo/deck/preview?copies=20&sets=6&lang=de").json()["message"]
    )


def test_moves_go_on_while_a_print_hangs_and_the_queue_has_an_end(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(12) as pool:
        table = server.open_table("digit", ("human", "human"))
        print_rules = partial(server.http.get, "/print/digit/deck/file?parts=rules", timeout=120)
        orders = [pool.submit(print_rules)]
        (worker,) = eventually(psutil.Process(server.process.pid).children)
        assert eventually(worker.nice) == 10
        worker.suspend()
        orders += [pool.submit(print_rules) for _order in range(8)]
        turned_away = eventually(lambda: [order.result() for order in orders if order.done()])
        assert [refused(answer) for answer in turned_away] == [(503, "printer_busy")]
        assert table.play_one()["turn"] == 1
        worker.kill()
        assert sorted(order.result().status_code for order in orders) == [200] * 7 + [503] * 2


def test_a_test_and_its_key_are_two_files_that_need_the_number(server):
    assert refused(server.http.get("/print/test/file")) == (422, "bad_option")
    assert refused(server.http.get(f"/print/test/file?seed={NUMBER}&part=exercises,key")) == (
        422,
        "bad_option",
    )
    for part, name in ("exercises", "test.pdf"), ("key", "test-key.pdf"):
        answer = server.http.get(f"/print/test/file?lessons=bits,and-or&length=3&seed={NUMBER}&part={part}")
        assert f'"{name}"' in answer.headers["content-disposition"]
        assert answer.content == pdf_of(tasks_of(["bits", "and-or"], 3), part)
