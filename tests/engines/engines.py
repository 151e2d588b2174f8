"""Firefox and WebKit, each behind Selenium. The programs are the system's: none is downloaded."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.file_detector import UselessFileDetector

from tests.support.proxies import accepts
from tests.support.server import eventually, free_port


@contextmanager
def running(command, **how):
    with subprocess.Popen(command, **how) as process:
        try:
            yield process
        finally:
            process.terminate()


def desktop(folder):
    """An environment with nothing of the user's in it."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}


class ThroughMarionette:
    """Debian has no geckodriver. Firefox itself takes the same commands, under other names."""

    NAMES = {  # noqa: RUF012
        Command.NEW_SESSION: "NewSession",
        Command.GET: "Navigate",
        Command.REFRESH: "Refresh",
        Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
        Command.W3C_ACTIONS: "PerformActions",
        Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys",
        Command.SET_WINDOW_RECT: "SetWindowRect",
        Command.SCREENSHOT: "TakeScreenshot",
    }

    def __init__(self, line):
        self.line = line
        self.receive()  # its greeting

    def receive(self):
        length = b"".join(iter(lambda: self.line.read(1) or b":", b":"))
        return json.loads(self.line.read(int(length)))

    def execute(self, command, parameters):
        message = json.dumps([0, 0, f"WebDriver:{self.NAMES[command]}", parameters]).encode()
        self.line.write(b"%d:%b" % (len(message), message))
        self.line.flush()
        _kind, _number, error, result = self.receive()
        assert not error, error
        return {"value": result.get("value", result)}


@contextmanager
def firefox(folder):
    port = free_port()
    preferences = {
        "browser.download.dir": str(folder),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "javascript.options.wasm_optimizingjit": False,  # It would optimise all of Python at each start.
        "marionette.port": port,
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "ui.prefersReducedMotion": 1,
    }
    (profile := folder / "profile").mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    )
    with running(["firefox-esr", "--headless", "--marionette", "--profile", profile], env=desktop(folder)):
        eventually(lambda: accepts(port), 120)
        with socket.create_connection(("127.0.0.1", port), 120) as link, link.makefile("rwb") as line:
            how = {"options": webdriver.FirefoxOptions(), "file_detector": UselessFileDetector()}
            yield webdriver.Remote(ThroughMarionette(line), **how)


@contextmanager
def webkit(folder):
    """It cannot do without a screen, and takes its settings from the desktop's."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    (folder / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{folder}"\n')
    # Xvfb finds a free display, and prints its number once it is ready.
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1200x24"]
    with running(xvfb, stdout=subprocess.PIPE) as screen:
        drawing = {"DISPLAY": f":{int(screen.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        drawing["JSC_useOMGJIT"] = "0"
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=desktop(folder) | drawing)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver
