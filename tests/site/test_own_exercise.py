from tests.support.browser import TABLET
from tests.support.exercises import set_the_alarm


def test_a_term_becomes_a_link_homework_and_a_worksheet(visitor):
    set_the_alarm(visitor(size=TABLET, locale="de"), visitor())
