from pathlib import Path
from typing import Annotated

import typer

from bitdeck.cli.serve import public_address
from bitdeck.text import _

HELP = _("Bitdeck as plain files, for any web space.")


def site(
    out: Annotated[Path, typer.Option(metavar="DIR", help=_("The folder to write."))],
    server: Annotated[
        str | None,
        typer.Option(metavar="URL", help=_("A Bitdeck server, to which classes and invitations lead.")),
    ] = None,
) -> None:
    from bitdeck.site.build import build

    address = "" if server is None else public_address(server, "--server")
    typer.echo(_("Building the site. This takes a minute or two."), err=True)
    build(out, server=address)
    print(_("The site is ready. Put this folder on a web space: {folder}", folder=out))
