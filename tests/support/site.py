"""The site, built once for all tests; the hosts that serve it; and a device that visits it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from filelock import FileLock

from bitdeck.site.build import write_hashes
from tests.support.browser import Device
from tests.support.proxies import accepts
from tests.support.server import BITDECK, ENGLISH, eventually, free_port

PATH = "schools/7b/bitdeck"
# Python's secrets come from here, so this gives every run the same deals.
SEEDED = """let seed = 1;
crypto.getRandomValues = (bytes) => bytes.map((_, i) => (bytes[i] = (seed = (seed * 48271) % 2147483647)));
"""
# No iPad can be had, so WebKit is made to fail as one does. Only its errors have a `line`, and only
# WebAssembly's garbage collection has instructions that begin with 0xfb.
AS_ON_AN_IPAD = """if ("line" in new Error()) {
  const crash = (bytes) => bytes.length < 5000 && bytes.includes(0xfb) && postMessage({ died: "wasm-GC" });
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => (crash(bytes), compile(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => (crash(bytes), new Module(bytes)) });
}
"""


def built(www):
    """The folder of a web space that has the site under PATH. The first test process to ask builds it."""
    www.mkdir(exist_ok=True)
    with FileLock(www / "lock"):
        if not (www / PATH / "index.html").exists():
            subprocess.run([*BITDECK, "site", "--out", www / PATH], env=ENGLISH, check=True)
            (worker,) = www.glob(f"{PATH}/app-*/static/worker.js")
            worker.write_text(SEEDED + AS_ON_AN_IPAD + worker.read_text())
            students = worker.parents[1] / "editor/worker.js"
            students.write_text(AS_ON_AN_IPAD.replace("postMessage", "close") + students.read_text())
            write_hashes(worker.parents[1])
    return www


@contextmanager
def _serving(command, port):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: accepts(port))
            yield port
        finally:
            process.terminate()


def plain_host(www, port=None):
    port = port or free_port()
    return _serving([sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", www, str(port)], port)


def nginx_host(www, folder, settings="", tls=True):
    """With nginx's own list of types, and nothing else."""
    port, secure = free_port(), " ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem" * tls
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=school.test -keyout key.pem -out cert.pem"
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} "
        f"http {{ include /etc/nginx/mime.types; access_log off; {scratch} {settings} "
        f"server {{ listen 127.0.0.1:{port}{secure}; root {www}; }} }}"
    )
    program = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    return _serving([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"], port)


class SiteDevice(Device):
    def __init__(self, browser, root, **how):
        super().__init__(browser, root, **how)
        self.context.set_default_timeout(90_000)
        self.context.on(
            "console", lambda line: "Traceback" in line.text and self.complaints.append(line.text)
        )

    def go(self, path=""):
        """Within the one document, if it is open."""
        if self.page.url.startswith(self.root):
            self.page.evaluate("delete document.body.dataset.mounted")
            self.call("transport", "go(new URL(it, m.root))", path)
        else:
            self.page.goto(f"{self.root}#/{path}")
        self.page.wait_for_selector("[data-mounted]", state="attached")
        return self

    def call(self, module, expression, it=None):
        """`m.EXPRESSION`, where `m` is one of the page's modules."""
        source = f"new URL(`${{document.documentElement.dataset.app}}static/{module}.js`, location.href)"
        return self.page.evaluate(f"(it) => import({source}).then((m) => m.{expression})", it)

    def api(self, path, **how):
        return self.call("api", "ask(...it)", [path, how])

    def ask(self):
        mine = int(self.page.get_attribute(".me .plate", "data-seat"))
        tokens = {
            each["seat"]: each["token"] for each in self.call("storage", "tableNotes(it)", self.code)["seats"]
        }
        return self.api(f"api/tables/{self.code}?picture=false", token=tokens[mine])
