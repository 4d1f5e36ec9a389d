"""One child process that runs jobs, and the program that it runs.

It is not `multiprocessing`'s, which needs /dev/shm and one more process, and whose workers print a
traceback if the bot is killed while they start.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from bot.language import speaking

_PIPE_ENDED = (EOFError, OSError, ValueError, pickle.UnpicklingError)


class WorkerDied(Exception):
    pass


class WorkerProcess:
    """Raises `OSError` if it can't start. It ends with the bot, even by kill -9."""

    def __init__(self, niceness: int) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl+C is for the bot, which lets presses finish first.
            process_group=0,
        )

    def ask(self, request: bytes) -> bytes:
        """From a pickled language, function and arguments, the pickled result and error. Blocks."""
        assert self._process.stdin and self._process.stdout
        try:
            _send(request, self._process.stdin)
            answer: bytes = pickle.load(self._process.stdout)
        except _PIPE_ENDED:
            raise WorkerDied from None
        return answer

    def kill(self) -> None:
        self._process.kill()

    def clean_up(self) -> None:
        """After `kill`: close the pipes, and wait for the process. Blocks."""
        with suppress(OSError), self._process:
            pass


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _answer(request: bytes) -> bytes:
    try:
        language, job, arguments = pickle.loads(request)
        with speaking(language):
            return pickle.dumps((job(*arguments), None))
    except Exception as error:
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return pickle.dumps((None, error))


def _serve(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        # In a thread, so that the end of the pipe is noticed in the middle of a job.
        with suppress(*_PIPE_ENDED):
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        while True:
            _send(_answer(requests.get()), answers)
    os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
