"""kill -9 the server 50 times under play, then look for every acknowledged move in the records."""

import tempfile

from common import Server, report

from tests.support.crashes import play_through_crashes

KILLS = 50

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as server:
        acknowledged, lost = play_through_crashes(server, KILLS)
    line = f"{lost} of {acknowledged} acknowledged moves lost in {KILLS} kills; every game was played out"
    report([(line, lost == 0)])
