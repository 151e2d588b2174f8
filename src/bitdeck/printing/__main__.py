"""The server's print worker: a pickled order in, a pickled result out. Only the server writes to it."""

import pickle
import sys

from bitdeck.core.errors import BitdeckError
from bitdeck.printing import press

if __name__ == "__main__":
    order, as_preview = pickle.load(sys.stdin.buffer)
    result: object
    try:
        result = press.preview(order) if as_preview else press.printed(order)
    except BitdeckError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
