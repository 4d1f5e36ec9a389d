import os
import signal
import subprocess
import sys

import pytest

from tests.cli.conftest import ROOT

SLOW_TO_CLOSE = """
import time
try:
    print("running", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.6)
    print("closed")
"""


@pytest.mark.skipif(os.name == "nt", reason="it signals a process group, as a console would")
def test_the_launcher_for_windows_lets_the_bot_close_after_ctrl_c():
    launcher = "import start, sys; sys.exit(start.run_to_its_end(sys.argv[1:]))"
    with subprocess.Popen(
        [sys.executable, "-c", launcher, sys.executable, "-c", SLOW_TO_CLOSE],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background may have inherited an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"closed\n", 0)
