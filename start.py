"""Installs solitaire-bot into .venv when need be, then runs it.

python3 start.py [COMMAND …]   the same as solitaire-bot [COMMAND …]
python3 start.py test […]      the tests; further arguments go to pytest
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Fails if the environment's Python has gone, or has been replaced by one that lacks its packages.
_FIND_BOT = (
    "import pip, importlib.util; "
    "print(ascii(getattr(importlib.util.find_spec('bot'), 'origin', None)))"
)


def install(extra: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{extra or 'bot'}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    found = _installed_bot()
    if stamp.exists() and found == ascii(str(ROOT / "bot" / "__init__.py")):
        return
    print("Installing into .venv; this happens once…", file=sys.stderr)
    if found is None and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{extra}]" if extra else "."
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", project], cwd=ROOT):
        sys.exit("The install failed; pip's message is above.")
    stamp.touch()


def _installed_bot() -> "str | None":
    """Where .venv finds the bot, which is wrong once the clone is moved. None if it is broken."""
    try:
        probe = subprocess.run([PYTHON, "-I", "-c", _FIND_BOT], capture_output=True, text=True)
    except OSError:
        return None
    return None if probe.returncode else probe.stdout.strip()


def _uses_postgres(arguments: list) -> bool:
    """Its driver has no wheel for some small machines, so it is installed only when named."""
    lines = [*arguments, os.environ.get("DATABASE_URL", "")]
    if Path(".env").is_file():
        # Only ASCII is looked for, and without its zero bytes UTF-16 spells that the same.
        lines += Path(".env").read_bytes().replace(b"\0", b"").decode("latin-1").splitlines()
    return any(re.match(r"[^#]*postgres(ql)?://", line) for line in lines)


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
        install("postgres" if _uses_postgres(arguments) else "")
        command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name == "nt":
        sys.exit(run_to_its_end(command))
    # Replacing this process lets signals reach the bot itself.
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
