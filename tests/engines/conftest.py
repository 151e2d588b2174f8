import pytest

from tests.browser.conftest import server, shared_server  # noqa: F401
from tests.engines import engines
from tests.engines.visitor import Visitor
from tests.support.site import PATH, plain_host

# Each with the Debian packages that it needs.
ENGINES = {
    engines.firefox: ["firefox-esr"],
    engines.webkit: ["webkit2gtk-driver", "xvfb"],
}
PAGE = (500, 760)  # Firefox makes no narrower window


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(launch, id=launch.__name__, marks=[getattr(pytest.mark, name) for name in packages])
        for launch, packages in ENGINES.items()
    ],
)
def engine(request, tmp_path_factory):
    """A running browser, and the folder that it downloads into."""
    folder = tmp_path_factory.mktemp(request.param.__name__)
    with request.param(folder) as driver:
        driver.set_window_rect(width=PAGE[0], height=PAGE[1] + 100)
        yield driver, folder


@pytest.fixture(scope="session")
def site(www):
    with plain_host(www) as port:
        yield f"http://127.0.0.1:{port}/{PATH}/#/"


@pytest.fixture
def at_server(engine, server):  # noqa: F811
    return Visitor(*engine, f"{server.url}/")


@pytest.fixture
def at_site(engine, site):
    """Tests that follow one another share the page, and so one start of Python."""
    return Visitor(*engine, site)
