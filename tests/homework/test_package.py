"""The SCORM package as a file, and the command and the server that write it."""

import gzip
import re
import shutil
import zipfile
from io import BytesIO
from xml.etree import ElementTree

import pytest

from bitdeck import text
from bitdeck.classroom.ready import ready_plan, ready_plans
from bitdeck.homework.assignment import Homework
from bitdeck.site.homework import package_from
from tests.support.commands import command
from tests.support.server import BITDECK, Server, refused
from tests.support.site import AS_ON_AN_IPAD, PATH, SEEDED

IMS, ADL = "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}", "{http://www.adlnet.org/xsd/adlcp_rootv1p2}"
TITLE = '</title><b>&amp; "7b" ]]> {{ 7 }} ü 🙂'
APP_HASH = re.compile(rb"app-[0-9a-f]{12}")
PARTS = [{"activity": "lesson", "game": "binary", "topic": "bits"}, {"activity": "games", "game": "digit"}]
HOMEWORK = Homework.read(f"{TITLE}\0\uffff", PARTS)


@pytest.fixture(scope="module")
def package(www):
    return zipfile.ZipFile(BytesIO(package_from(www / PATH, HOMEWORK, "de")))


def children(element):
    return [child.tag.removeprefix(IMS) for child in element]


def test_the_manifest_follows_scorm_1_2(package):
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    assert (manifest.tag, children(manifest)) == (
        f"{IMS}manifest",
        ["metadata", "organizations", "resources"],
    )
    metadata, organizations, (resource,) = manifest
    assert [(child.tag, child.text) for child in metadata] == [
        (f"{IMS}schema", "ADL SCORM"),
        (f"{IMS}schemaversion", "1.2"),
    ]
    (organization,) = organizations
    assert organizations.get("default") == organization.get("identifier")
    item = organization[1]
    assert (children(organization), children(item)) == (["title", "item"], ["title"])
    assert item.get("identifierref") == resource.get("identifier")
    names = [each.get("identifier") for each in (manifest, organization, item, resource)]
    assert len(set(names)) == 4
    assert all(re.fullmatch(r"[A-Za-z_][\w.-]*", name) for name in names)
    assert (resource.get("type"), resource.get(f"{ADL}scormtype")) == ("webcontent", "sco")
    listed = [file.get("href") for file in resource]
    assert resource.get("href") in listed
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.namelist())
    assert all(re.fullmatch(r"(\w[\w.-]*/)*\w[\w.-]*", name, re.ASCII) for name in listed)
    assert [title.text for title in manifest.iter(f"{IMS}title")] == [TITLE] * 2


def test_the_first_page_names_only_files_that_are_there(package):
    page = package.read("index.html").decode()
    named = set(re.findall(r'(?:src|href)="([^#"]+)"', page))
    assert len(named) > 10
    assert any(name.endswith("/licences.txt") for name in named)
    assert named <= set(package.namelist())
    assert ('<html lang="de"' in page, "<b>&" in page) == (True, False)


def test_what_the_homework_does_not_use_stays_out(package):
    assert not [
        name
        for name in package.namelist()
        if re.search(r"/print/|^print-|\.png|/pages/|/editor/|offline", name)
    ]
    assert sum(entry.compress_size for entry in package.infolist()) < 7.5e6


@pytest.fixture
def built_already(www, monkeypatch):
    """The tests' one site takes the place of a new one."""
    monkeypatch.setattr(
        "bitdeck.site.homework.build",
        lambda out, printing: shutil.copytree(www / PATH, out, dirs_exist_ok=True),
    )


@pytest.mark.usefixtures("built_already")
@pytest.mark.parametrize("lesson", [" Digitalo", "own.toml"])
def test_the_command(tmp_path, monkeypatch, lesson):
    monkeypatch.chdir(tmp_path)
    with text.speaking("it"):
        (tmp_path / "own.toml").write_bytes(ready_plan("digitalo"))
        title = ready_plans()["digitalo"].title
    done = command("homework", lesson, "--out", "7b.zip", "--lang", "IT")
    assert (done.returncode, done.stdout) == (0, "7b.zip\n")
    assert re.search(r"The package has \d+ MB", done.stderr)
    with zipfile.ZipFile(tmp_path / "7b.zip") as written:
        assert ElementTree.fromstring(written.read("imsmanifest.xml")).findtext(f".//{IMS}title") == title
        assert b'<html lang="it"' in written.read("index.html")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chess --out a.zip", "nor a ready lesson: bits, and-or"),
        (". --out a.zip", "neither a file"),
        ("bad.toml --out a.zip", "Line 1"),
        ("digit --out a.pdf", "must end in .zip"),
        ("digit --out no/a.zip", "folder does not exist"),
        ("digit --out a.zip --lang fr", "cannot be"),
    ],
)
def test_the_command_refuses_before_it_builds(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.toml").write_text("title = ")
    done = command("homework", *words.split())
    assert (done.returncode != 0, message in done.stderr, "Building" in done.stderr) == (True, True, False)
    assert [file.name for file in tmp_path.iterdir()] == ["bad.toml"]


def server_after(folder, statement):
    return Server(folder, command=[BITDECK[0], "-c", f"{statement}; from bitdeck.cli import main; main()"])


def lasting_part(name, content):
    """What two builds share: compiled Python differs in its bytes, and a site has more licences."""
    if name.endswith(".zip.bin"):
        return zipfile.ZipFile(BytesIO(gzip.decompress(content))).namelist()
    if name.endswith(("python.json", "licences.txt")):
        return content[:30]
    return APP_HASH.sub(b"", content.removeprefix((SEEDED + AS_ON_AN_IPAD).encode()))


def test_a_server_builds_the_same_package_from_nothing(server, package):
    made = server.http.post(f"/h/{HOMEWORK.link}/package?lang=de", timeout=600).raise_for_status()
    built, expected = (
        {APP_HASH.sub(b"", name.encode()): lasting_part(name, each.read(name)) for name in each.namelist()}
        for each in (zipfile.ZipFile(BytesIO(made.content)), package)
    )
    assert [name for name in built | expected if built.get(name) != expected.get(name)] == []


def test_a_server_without_the_extra_says_how_to_get_a_package(tmp_path):
    with server_after(tmp_path, "import sys; sys.modules['ziglang'] = None") as server:
        page = server.http.get("/homework").text
        assert ("install the extra “site”" in page, 'id="package"' in page) == (True, False)
        assert refused(server.http.post(f"/h/{HOMEWORK.link}/package")) == (503, "no_package")
