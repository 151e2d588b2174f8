"""How often a caller may do a thing. Counts are kept in memory only, under a hash of the address."""

import secrets
from hashlib import blake2b

from fastapi.requests import HTTPConnection
from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from bitdeck.text import _
from bitdeck.web.errors import Refused

# A whole school may stand behind one address.
WRONG_CODES = RateLimitItemPerSecond(200, 20, namespace="codes")
NEW_TABLES = RateLimitItemPerMinute(1200, namespace="tables")
REPLAYS = RateLimitItemPerMinute(600, namespace="replays")
CHANGES = RateLimitItemPerSecond(2000, 10, namespace="changes")  # for each seat

_SALT = secrets.token_bytes(16)


def address(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    return blake2b(host.encode(), key=_SALT, digest_size=8).hexdigest()


class Rates:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def check(self, limit: RateLimitItem, who: str) -> None:
        if not self._limiter.test(limit, who):
            raise _too_fast()

    def spend(self, limit: RateLimitItem, who: str) -> None:
        if not self._limiter.hit(limit, who):
            raise _too_fast()


def _too_fast() -> Refused:
    return Refused("too_fast", _("Too many tries in a short time. Wait a moment, then try again."))
