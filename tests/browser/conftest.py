import pytest

from tests.support.browser import HOST, Device


@pytest.fixture
def device(browser, server):
    """Makes devices. None may meet a script error, break the content policy or call another host."""
    made = []

    def make(root=f"http://{HOST}:{server.port}/", **how):
        made.append(Device(browser, root, **how))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [complaint for each in made for complaint in each.complaints] == []
