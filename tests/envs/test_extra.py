import subprocess
import sys

WITHOUT_THE_EXTRA = """
import sys
from importlib import import_module

sys.modules.update(dict.fromkeys(["gymnasium", "pettingzoo", "pyspiel"]))
import bitdeck

for game in bitdeck.catalog.games():
    bitdeck.catalog.encoding(game.name)
assert "numpy" not in sys.modules
for name in ("gymnasium", "pettingzoo", "openspiel"):
    try:
        import_module(f"bitdeck.envs.{name}")
    except ImportError as error:
        print(error)
"""


def test_without_the_extra_each_environment_says_what_to_install():
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_EXTRA], capture_output=True, text=True, timeout=60
    )
    assert run.stdout.count('pip install ".[rl]"') == 3, run.stderr
