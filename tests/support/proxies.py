"""What stands between a pupil and the server: a real nginx, and a line that can go dead."""

import os
import re
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.server import eventually, free_port

GUIDE = Path(__file__).parents[2] / "docs/hosting.md"


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, server, tls=False, websockets=True):
    """Serves /bitdeck/ as the hosting guide says, and gives its port."""
    location = re.search(r"```nginx\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[1].replace(
        "8000", str(server.port)
    )
    if not websockets:
        location = re.sub(r".*proxy_set_header (Upgrade|Connection).*", "", location)
    port = free_port()
    listen = f"listen 127.0.0.1:{port};"
    if tls:
        request = (
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=school.test -keyout key.pem -out cert.pem"
        )
        subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
        listen = f"listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch} server {{ {listen} {location} }} }}"
    )
    program = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            eventually(lambda: accepts(port))
            yield port
        finally:
            process.terminate()


class Line:
    """Passes TCP on to a port. Connections open at `go_dead` stay open, and carry nothing any more."""

    def __init__(self, to_port):
        self.to_port, self.alive, self.sockets = to_port, set(), []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                pair = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.to_port))
                self.sockets += pair
                self.alive.update(pair)
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source in self.alive:
                sink.sendall(data)
            if source in self.alive:
                sink.shutdown(socket.SHUT_WR)

    def go_dead(self):
        self.alive.clear()

    def close(self):
        for each in (self.listener, *self.sockets):
            each.close()
