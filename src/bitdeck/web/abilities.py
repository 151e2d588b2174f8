"""What an installation can do. Templates ask `can.NAME`, and scripts `can("NAME")`."""

from typing import NamedTuple


class Abilities(NamedTuple):
    join_devices: bool = False  # shared tables, and codes that lead to a seat or to a learner's progress
    hold_classes: bool = False
    use_network: bool = False  # so requests can get lost, and tables can be followed over a socket
    compile_on_demand: bool = False  # so the first search, and the first use of the site's files, is slow
    run_in_browser: bool = False  # Python and the site's own files are at hand on the device
    scan_codes: bool = False

    @property
    def names(self) -> list[str]:
        return [name for name, able in self._asdict().items() if able]


SERVER = Abilities(join_devices=True, hold_classes=True, use_network=True, compile_on_demand=True)
SITE = Abilities(run_in_browser=True, scan_codes=True)
