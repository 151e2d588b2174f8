"""A command that fills a folder replaces only what it can show that it wrote."""

from hashlib import sha256

import pytest

from bitdeck import folders
from bitdeck.core.errors import BitdeckError
from bitdeck.site import build
from bitdeck.site.earlier import earlier_files

LIST = "bitdeck-site.sha256"


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def held(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != LIST)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def version(name):
    return {f"app-{name}/static/a.js": name, "manifest.json": name, "index.html": name}


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Builds a site of three files, as a real one takes a minute."""

    def run(name):
        monkeypatch.setattr(build, "_assemble", lambda site, *_how: put(site, version(name)))
        build.build(tmp_path)

    return run


@pytest.mark.parametrize(
    "name", ["manifest.json", "offline.js", "index.html/a", LIST, f"pyodide-{build.pyodide.VERSION}"]
)
def test_a_file_in_the_way_stops_a_build_before_any_work(tmp_path, monkeypatch, name):
    put(tmp_path, {name: "ours"})
    monkeypatch.setattr(build, "_assemble", lambda *_: pytest.fail("It began."))
    with pytest.raises(BitdeckError, match=name.partition("/")[0]):
        build.build(tmp_path)
    assert (tmp_path / name).read_text() == "ours"


def test_an_update_removes_its_old_files_and_no_others(tmp_path, built):
    theirs = {"app-course/python.json": "{}", "about.html": "us"}
    put(tmp_path, theirs)
    built("1")
    built("2")
    assert not (tmp_path / "app-1").exists()
    put(tmp_path, added := {"app-2/notes.txt": "mine", "app-2/static/a.js": "edited"})
    built("3")
    assert held(tmp_path) == theirs | added | version("3")
    put(tmp_path, {"index.html": "edited"})
    with pytest.raises(BitdeckError, match=r"index\.html is in the way"):
        built("4")


@pytest.mark.posix
def test_a_link_is_neither_followed_nor_replaced(tmp_path, built):
    (tmp_path / "index.html").symlink_to("elsewhere")
    with pytest.raises(BitdeckError, match="in the way"):
        built("1")


def test_the_list_names_nothing_outside_the_folder(tmp_path):
    line = f"{folders.HEADING.decode()}\n{sha256(b'mine').hexdigest()}  ../mine"
    put(tmp_path, {"mine": "mine", f"out/{LIST}": line})
    folders.OutFolder(tmp_path / "out", "site", lambda _file: False).replace_all({})
    assert held(tmp_path) == {"mine": "mine"}


def test_an_update_that_was_cut_off_can_be_repeated(tmp_path, built, monkeypatch):
    built("1")
    whole = folders.write_whole
    with monkeypatch.context() as patch:
        patch.setattr(folders, "write_whole", lambda f, data: 1 / 0 if f.stem == "index" else whole(f, data))
        with pytest.raises(ZeroDivisionError):
            built("2")
    built("3")
    assert held(tmp_path) == version("3")


def test_a_site_without_a_list_is_known_by_the_hash_in_its_name(tmp_path, built):
    app = "app-" + sha256(b"<app-VERSION>{}").hexdigest()[:12]
    inside = {"files.json": "[]", "pages/en/ansi/index.html": f"<{app}>", "python.json": "[]"}
    put(tmp_path, {"index.html": f"<{app}>"} | {f"{app}/{name}": text for name, text in inside.items()})
    assert not list(earlier_files(tmp_path))
    put(tmp_path, {f"{app}/python.json": "{}"})
    built("2")
    assert held(tmp_path) == version("2")
