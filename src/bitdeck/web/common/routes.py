from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import parse_qs, quote

from bitdeck.draw import cards
from bitdeck.web.routing import Call, Reply, Routes, game_named

KEYS_DAYS = 180  # as long as unused progress is kept

routes = Routes()


@dataclass
class Keys:
    text: str = field(metadata={"max_length": 4000, "pattern": "^[A-Za-z0-9+/=]*$"})


@routes.post("/keys/keep")
async def keep_keys(call: Call, keys: Keys) -> Reply:
    """Set what `lasting.js` sends as a cookie. With no path given, it comes back to `keys/` alone."""
    seconds = KEYS_DAYS * 86400 if keys.text else 0
    cookie = f"bitdeck_keys={keys.text}; Max-Age={seconds}; HttpOnly; SameSite=Strict"
    secure = "; Secure" if call.headers.get("origin", "").startswith("https:") else ""
    return Reply("", None, 204, {"set-cookie": cookie + secure})


@routes.get("/keys/kept")
async def kept_keys(call: Call) -> Keys:
    return Keys(call.cookies.get("bitdeck_keys", ""))


@routes.post("/code")
async def hand_back_code(call: Call) -> Reply:
    """For a code that was sent before `code_form.js` had loaded. A fragment stays out of every log."""
    typed = parse_qs(call.body[:1000].decode(errors="replace")).get("code", [""])[0]
    return Reply("", None, 303, {"location": f"./#code={quote(typed)}"})


@routes.get("/qr.svg")
async def qr_code(
    call: Call, link: Annotated[str, {"max_length": 2200, "pattern": "^https?://[!-~]+$"}]
) -> Reply:
    import segno  # slow to import, and seldom needed

    code = segno.make(link, error="m" if len(link) < 300 else "l", micro=False)
    picture = code.svg_inline(light="#fff", border=3, omitsize=True)
    return Reply(picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'), "image/svg+xml")


@routes.get("/static/back.svg")
async def card_back(call: Call) -> Reply:
    return Reply(cards.back(), "image/svg+xml")


@routes.get("/static/games/{name}.css")
async def game_style(call: Call, name: str) -> Reply:
    return Reply((game_named(name).folder / "style.css").read_bytes(), "text/css")
