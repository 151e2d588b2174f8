"""Codes that people type, and tokens that only programs see."""

import re
import secrets
from hashlib import sha256

# No vowels and no digit that reads as one; no two characters that look alike.
ALPHABET = "CDFHJKMNPRTVWX256789"
TABLE_CODE, RETURN_KEY = 6, 9


def new_code(length: int) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        # Three consonants in a row are enough to suggest a word.
        if not re.search("[A-Z]{3}", code):
            return code


def tidy(typed: str) -> str:
    """A code as it is stored, whatever its letter case, spaces and dashes."""
    return "".join(character for character in typed.upper() if character.isalnum())


def is_table_code(code: str) -> bool:
    return len(code) == TABLE_CODE and set(code) <= set(ALPHABET)


def in_groups(code: str) -> str:
    return " ".join(re.findall("...", code))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
