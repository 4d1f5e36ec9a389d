"""Worker processes that outlive a test, since starting new ones would take longer than the test."""

from bot.services.worker_process import WorkerProcess

_spare = []


class SharedWorker:
    """Takes the place of a lane's own worker. Jobs still run in another process."""

    def __init__(self, _niceness):
        self._process = _spare.pop() if _spare else WorkerProcess(0)
        self._has_answered = False

    def ask(self, request):
        self._has_answered = False
        answer = self._process.ask(request)
        self._has_answered = True
        return answer

    def kill(self):
        self._is_kept = self._has_answered
        if self._is_kept:
            _spare.append(self._process)
        else:
            self._process.kill()

    def clean_up(self):
        if not self._is_kept:
            self._process.clean_up()
