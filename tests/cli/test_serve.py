import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import httpx
import psutil
import pytest

from bitdeck.cli.serve import public_address
from bitdeck.storage.engine import open_engine
from tests.support.commands import command
from tests.support.server import BITDECK, ENGLISH, Server, eventually, free_port


def refusal(tmp_path, *flags):
    done = command("serve", "--port", free_port(), "--data", tmp_path, *flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_busy_port_gets_a_clear_message(server, tmp_path):
    assert f"Port {server.port} is in use" in refusal(tmp_path, "--port", str(server.port))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--database", "nonsense"], "postgresql://"),
        (["--workers", "2"], "need PostgreSQL"),
        *(
            (["--embed-in", origin], "one site")
            for origin in ("*", "https://*.example", "moodle.example", "https://a.example; script-src *")
        ),
        (["--url", "school.example"], "whole address"),
        *[
            (["--url", f"http://{rest}"], "whole address")
            for rest in ("[", "a:b", "a b", "a..b", "a/?b", ":80")
        ],
        (["--url", "http://a/" + "b" * 3000], "whole address"),
        (["--database", "sqlite://host/x.db"], "sqlite:///file"),
        *[
            (["--database", f"sqlite:///x.db?{query}"], "wrong value")
            for query in (
                "timeout=abc",
                "timeout=1&timeout=2",
                "uri=maybe",
                "plugin=x",
                "detect_types=" + "9" * 30,
            )
        ],
        (["--database", "postgresql:///x?port=abc"], "wrong value"),
        (["--host", "ü" * 70], "no name or address"),
        (["--data", __file__], "Cannot use the folder"),
    ],
)
def test_a_wrong_flag_gets_a_clear_message(tmp_path, flags, cause):
    assert cause in refusal(tmp_path, *flags)


def test_a_damaged_or_later_database_is_left_alone(tmp_path):
    file = tmp_path / "bitdeck.sqlite3"
    file.write_bytes(b"homework" * 200)
    assert "not a database" in refusal(tmp_path)
    assert file.read_bytes() == b"homework" * 200
    file.unlink()
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('99')"
        )
    assert "later Bitdeck" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: data[:-100], "cut off"),
        (lambda data: data[:-4096], "cut off"),
        (lambda data: data[:-4096] + b"homework" * 512, "damaged"),
        # This byte of the header protects the file from root too.
        (lambda data: data[:18] + b"\3" + data[19:], "read-only"),
    ],
)
def test_a_database_that_would_lose_moves_is_refused_at_the_start(tmp_path, harm, cause):
    file = tmp_path / "bitdeck.sqlite3"
    open_engine(f"sqlite:///{file}").dispose()
    file.write_bytes(harmed := harm(file.read_bytes()))
    assert cause in refusal(tmp_path)
    assert file.read_bytes() == harmed


@pytest.mark.postgresql
def test_a_read_only_postgresql_is_refused_at_the_start(tmp_path, postgres):
    open_engine(address := postgres.new_database()).dispose()
    said = refusal(
        tmp_path, "--database", f"{address}?password=secret&options=-cdefault_transaction_read_only%3Don"
    )
    assert "read-only" in said
    assert "secret" not in said


def test_the_public_address_is_spelled_as_a_browser_does():
    assert (
        public_address(" HTTPS://Schüle.example:443/8 b ", "--url") == "https://xn--schle-mva.example/8%20b/"
    )
    assert public_address("http://[::1]:8000", "--url") == "http://[::1]:8000/"


@pytest.mark.server
def test_bare_bitdeck_takes_the_next_free_port_opens_the_browser_and_stops_quietly(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    browser.write_text(f"import sys, pathlib; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])")
    env = ENGLISH | {
        "BROWSER": f"{sys.executable} {browser} %s",
        "XDG_DATA_HOME": str(tmp_path),
        "HOME": str(tmp_path),
    }
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(socket.create_server(("127.0.0.1", 8000)))
        process = subprocess.Popen(
            BITDECK, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        stack.callback(process.kill)
        address = eventually(lambda: opened.exists() and opened.read_text(), 60)
        assert re.fullmatch(r"http://127\.0\.0\.1:80(?!00)\d\d/", address)
        assert "Digitalo" in httpx.get(address, trust_env=False, timeout=30).text
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=20)
    assert address in out
    assert "Traceback" not in err


def test_lan_shows_the_address_and_tells_the_host_when_another_device_gets_through(tmp_path):
    # A network card of the test's own, so that it runs on a machine that has none.
    script = (
        "from bitdeck import cli; from bitdeck.web.http import lan; "
        "lan.addresses = lambda: ['127.0.0.9']; cli.main()"
    )
    with Server(tmp_path, "--lan", command=[sys.executable, "-c", script]) as server:
        address = f"http://127.0.0.9:{server.port}/"
        assert address in server.log.read_text()
        assert "█" in server.log.read_text()
        home = server.http.get("/").text
        assert all(
            words in home
            for words in (address, 'class="qr"', "Firewall", "Client isolation", "Wrong network")
        )
        assert f'data-address="{address}"' in server.http.get(f"/t/{server.open_table('digit').code}").text
        assert server.http.get("/guests").json() == {"guests": 0}
        with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), trust_env=False) as phone:
            assert "Connection check" not in phone.get(address).text
        assert server.http.get("/guests").json() == {"guests": 1}
