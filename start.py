"""Installs solitaire-bot into .venv when need be, then runs it.

python3 start.py [COMMAND …]   the same as solitaire-bot [COMMAND …]
python3 start.py test […]      the tests; further arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{extra}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing into .venv; this happens once…", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".[{extra}]"], cwd=ROOT):
        sys.exit("The install failed; pip's message is above.")
    stamp.touch()


def run_to_its_end(command: list) -> int:
    """Ctrl+C reaches the child too, and it needs time to close. On a KeyboardInterrupt here,
    `subprocess` would kill it after a quarter of a second."""
    # A handler and not SIG_IGN, which the child would inherit.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  # an old Python may run this script
        sys.exit("solitaire-bot needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        # One more than the cores, because some tests mostly wait.
        spread = ["-n", str((os.cpu_count() or 1) + 1), "--dist", "worksteal"]
        command = [str(PYTHON), "-m", "pytest", *spread, *arguments[1:]]
    else:
        install("postgres")
        command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name == "nt":
        sys.exit(run_to_its_end(command))
    # Replacing this process lets signals reach the bot itself.
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
