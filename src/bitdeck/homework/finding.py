"""Finding hand-ins in whatever a teacher has: a pasted chat, a mail, a document, or a zip of them."""

import html
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from email import message_from_bytes
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from bitdeck.core.errors import BitdeckError
from bitdeck.deals.played import LONGEST_LINK
from bitdeck.homework.hand_in import HEADING, LINK, HandIn, read_hand_in
from bitdeck.packing import DAMAGED, BadLink, first_word
from bitdeck.text import _, later, one_line

MOST_MEGABYTES, MOST_HAND_INS, MOST_FILES = 16, 2000, 5000
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_UNPACKED, MOST_MENTIONS = 4 * MOST_BYTES, 10 * MOST_HAND_INS  # a thread quotes each many times

# What comes between the letters of a link that has been wrapped, quoted or escaped.
_GAP = r"[\s>|=\\\u00ad\u200b\ufeff]"
# In a mail's source, the sign = is written =3D.
_LINK = re.compile("".join(f"{re.escape(letter)}{_GAP}*+" for letter in LINK.removesuffix("=")) + "(?:3D)?")
_LINE_TAG = re.compile(r"<(?:br ?/?|/(?:\w+:)?(?:p|div|li|td))>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][\w:-]{0,40}+(?:\s[^<>]{0,8000}+)?/?>", re.IGNORECASE)
_CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$|thumbnail\.\w+$)|/$")
_ZIP, _PDF, _PICTURES = b"PK\x03\x04", b"%PDF", (b"\x89PNG", b"\xff\xd8\xff")
_ATTACHED = _ZIP, _PDF, *_PICTURES
_NONE = later("No hand-in was found in this.")
_IN_A_PDF = later("PDF files are not read. Open this one, and paste its text.")
_IN_A_PICTURE = later("Pictures are not read here. Scan its QR code with a camera app.")
_DAMAGED = later("This hand-in is damaged or cut off. Ask for it again.")
_OF_A_DOCUMENT = {"[Content_Types].xml", "mimetype"}
_BAD_ZIP = BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, OSError


class TooMuch(BitdeckError):
    code = "too_large"


class Unread(NamedTuple):
    file: str
    near: str  # the line that a damaged hand-in begins with; empty if the file has none at all
    why: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


def _plain(content: bytes) -> str:
    """A link is ASCII, so without the zeros it reads the same in every encoding."""
    text = _LINE_TAG.sub("\n", content.replace(b"\0", b"").decode(errors="replace"))
    text = _TAG.sub(lambda tag: tag[0] if "collect" in tag[0] else "", text)
    return unquote(html.unescape(text))


def _line_before(text: str) -> str:
    """The last words before a link's own address."""
    lines = text[-500:].rpartition("http")[0].strip("<>|( \t\r\n").splitlines()
    return one_line(lines[-1] if lines else "")[-80:]


def _letters(text: str) -> str:
    letters = re.sub(_GAP, "", text[: 3 * LONGEST_LINK])
    return re.split(r"[^\w-]", letters, maxsplit=1, flags=re.ASCII)[0]


@dataclass
class Found:
    can_scan: bool = False
    pictures: list[tuple[str, bytes]] = field(default_factory=list)  # left to a caller that can scan
    hand_ins: dict[str, HandIn] = field(default_factory=dict)  # by the word in their link
    unread: list[Unread] = field(default_factory=list)
    _unpacked: int = 0

    def add(self, file: str, content: bytes) -> None:
        """Pasted text is a file with no name."""
        if len(content) > MOST_BYTES:
            raise TooMuch(_("This is too large: at most {most} MB at a time.", most=MOST_MEGABYTES))
        self._unpacked = 0
        self._add(file, content, depth=0)
        self.unread = list(dict.fromkeys(self.unread))
        check_number(len(self.hand_ins))

    def _add(self, file: str, content: bytes, depth: int) -> None:
        try:
            inside = list(self._opened(file, content)) if depth < 3 else []
        except TooMuch:
            raise
        except _BAD_ZIP:
            self.unread.append(Unread(file, "", _("This zip file is damaged, or it has a password.")))
            return
        if file.lower().endswith(".eml") or any(name in _OF_A_DOCUMENT for name, _each in inside):
            text = b"\n".join(each for _name, each in inside if not each.startswith(_ATTACHED))
            attached = [(name, each) for name, each in inside if each.startswith(_ATTACHED)]
            self._search(file, _plain(text), "" if attached else _NONE)
            for name, each in attached:
                self._add(f"{file}/{name}", each, depth + 1)
        elif inside:
            for name, each in inside:
                self._add(f"{file}/{name}" if depth else name, each, depth + 1)
        elif not content.startswith(_PICTURES):
            self._search(file, _plain(content), _IN_A_PDF if content.startswith(_PDF) else _NONE)
        elif self.can_scan:
            self.pictures.append((file, content))
        else:
            self.unread.append(Unread(file, "", _(_IN_A_PICTURE)))

    def _opened(self, file: str, content: bytes) -> Iterator[tuple[str, bytes]]:
        """The parts of a mail, or the files of a zip. Word and Writer save their documents as zips."""
        if file.lower().endswith(".eml"):
            for part in message_from_bytes(content).walk():
                if isinstance(payload := part.get_payload(decode=True), bytes):
                    yield one_line(part.get_filename("")), payload
        elif content.startswith(_ZIP):
            archive = ZipFile(BytesIO(content))
            entries = [each for each in archive.infolist() if not _CLUTTER.search(each.filename)]
            self._unpacked += sum(max(each.file_size, MOST_UNPACKED // MOST_FILES) for each in entries)
            if self._unpacked > MOST_UNPACKED:
                raise TooMuch(_("This zip file holds too much. Unpack it, and choose the hand-ins in it."))
            for entry in entries:
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
                    raise BadZipFile
                yield entry.filename, archive.open(entry).read(entry.file_size)

    def _search(self, file: str, text: str, if_none: str) -> None:
        messages = [_LINK.split(each, MOST_MENTIONS) for each in text.split(HEADING, MOST_MENTIONS)]
        if sum(map(len, messages)) > MOST_MENTIONS:
            check_number(MOST_MENTIONS)
        headings = ["", *(one_line(re.split("[\r\n]", each[0][:100])[0]) or HEADING for each in messages[1:])]
        # A mail's subject may repeat the first line of its hand-in.
        linked = {heading for heading, pieces in zip(headings, messages, strict=True) if pieces[1:]}
        for heading, pieces in zip(headings, messages, strict=True):
            self._read(file, heading, pieces)
            if heading and heading not in linked:
                self.unread.append(Unread(file, heading, _(_DAMAGED)))
        if len(messages) == 1 and not linked and if_none:
            self.unread.append(Unread(file, "", _(if_none)))

    def _read(self, file: str, heading: str, pieces: list[str]) -> None:
        """`pieces` are a message's text before its first link, and then from each link's word on."""
        whole, damaged = [], []
        for at, letters in enumerate(map(_letters, pieces[1:])):
            try:
                word = first_word(letters)
                if word not in self.hand_ins:
                    self.hand_ins[word] = read_hand_in(word)
                whole.append(word)
            except DAMAGED as error:
                near = (not at and heading) or _line_before(pieces[at]) or f"{LINK}{letters[:12]}…"
                # Where the word is whole, the reason is another, such as a later Bitdeck.
                why = str(error) if isinstance(error, BadLink) else _(_DAMAGED)
                damaged.append((letters, Unread(file, near, why)))
        # A page may show a link shortened, beside the whole of it.
        self.unread += [each for start, each in damaged if not any(word.startswith(start) for word in whole)]


def check_number(hand_ins: int) -> None:
    if hand_ins > MOST_HAND_INS:
        raise TooMuch(_("These are too many hand-ins: at most {most} at a time.", most=MOST_HAND_INS))
