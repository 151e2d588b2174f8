from dataclasses import dataclass

from bitdeck.web.abilities import SERVER, SITE, Abilities


@dataclass(frozen=True)
class Settings:
    database: str
    keep_days: float = 30
    # Where other devices find this server: what the host stated, or its addresses on the local network.
    url: str | None = None
    lan: tuple[str, ...] = ()
    class_passphrase: str | None = None
    embed_in: tuple[str, ...] = ()  # the origins that may frame it
    warm_up: bool = True  # whether the search is made ready before anyone needs it
    static_folder: str = "static"  # a server adds a hash of the scripts and styles in it
    site_folder: str | None = None  # with no server: the folder of the site's scripts and styles
    server: str = ""  # on the site: the address of a server for classes and shared tables

    @property
    def can(self) -> Abilities:
        return SITE if self.site_folder else SERVER
