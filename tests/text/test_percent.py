"""Percentages round halves up, wherever they are shown."""

import bitdeck
from bitdeck import text
from bitdeck.lab.report import fine_percent, with_margin
from bitdeck.text.percent import in_percent, percent
from bitdeck.tutor.outlook import spoken


def test_every_half_is_rounded_up_and_nothing_less():
    assert [in_percent((whole + 0.5) / 100) for whole in range(100)] == [*range(1, 101)]
    assert [in_percent((whole + 0.499) / 100) for whole in range(100)] == [*range(100)]
    assert [in_percent(half / 2000, 1) for half in range(1, 2000, 2)] == [n / 10 for n in range(1, 1001)]


def test_the_review_and_the_lab_write_them_so():
    with text.speaking("en"):
        assert [percent(share) for share in (0, 5 / 8, 1)] == ["0%", "63%", "100%"]
        assert spoken(5 / 8, bitdeck.start("binary")) == "63%"
        assert fine_percent(1 / 16) == "6.3%"
        assert with_margin({"mean": 5 / 16, "interval": (4 / 16, 6 / 16)}) == "31.3±6.3"
