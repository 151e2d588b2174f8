"""A build that cannot succeed says why, and leaves nothing behind."""

import subprocess

import pytest

from tests.support.server import BITDECK, ENGLISH, free_port


def build(out, *flags, **settings):
    done = subprocess.run(
        [*BITDECK, "site", "--out", out, *flags], env=ENGLISH | settings, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.slow
def test_a_failed_fetch_names_the_package(tmp_path):
    nowhere = {"npm_config_registry": f"http://127.0.0.1:{free_port()}/", "npm_config_noproxy": "127.0.0.1"}
    caches = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "npm_config_cache": str(tmp_path / "npm")}
    assert "pyodide@" in build(tmp_path / "site", **nowhere, **caches)
    assert not (tmp_path / "site").exists()


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("Our school")
    assert "index.html is in the way" in build(tmp_path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("index.html", "Our school")]
