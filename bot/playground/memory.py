"""What the playground keeps over a restart: its chat, and how far its clock was skipped."""

import logging
import shutil
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.server import StandIn

log = logging.getLogger(__name__)
MESSAGES_KEPT = 100


class _Saved(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    message: Message


class Memory:
    """A folder with a file for each message. Each change is written at once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._clock_file = folder / "skipped-seconds.txt"

    @classmethod
    def beside(cls, database: Path) -> "Memory":
        """The memory that goes with a database. Without that database it starts empty."""
        folder = database.with_name(f"{database.stem}-chat")
        if not database.exists():
            shutil.rmtree(folder, ignore_errors=True)
        return cls(folder)

    def skipped_seconds(self) -> float:
        try:
            return float(self._clock_file.read_bytes())
        except (OSError, ValueError):
            return 0

    def save_skipped_seconds(self, seconds: float) -> None:
        self._write(self._clock_file, str(seconds).encode())

    def keep_chat(self, discord: StandIn) -> None:
        """Put each channel's latest saved messages back, and save every change from now on."""
        channels = discord.world.channels
        for message in self._messages():
            if message.channel_id in channels:
                channels[message.channel_id].by_id[message.id] = message
        for channel in channels.values():
            for message in channel.messages[:-MESSAGES_KEPT]:
                del channel.by_id[message.id]
                self._file(message).unlink(missing_ok=True)

        def save(message: Message) -> None:
            if not discord.current(message):
                self._file(message).unlink(missing_ok=True)
            elif not message.loading:
                self._write(self._file(message), _Saved(message=message).model_dump_json().encode())

        discord.history.watchers.append(save)

    def _messages(self) -> list[Message]:
        messages = []
        for file in self._folder.glob("*.json"):
            try:
                messages.append(_Saved.model_validate_json(file.read_bytes()).message)
            except (OSError, ValueError):
                log.warning("The playground skips the unreadable message %s", file)
        return sorted(messages, key=lambda message: message.id)

    def _file(self, message: Message) -> Path:
        return self._folder / f"{message.id}.json"

    def _write(self, file: Path, data: bytes) -> None:
        """A failure is only logged, since the chat works without being saved."""
        partial = file.with_suffix(".part")
        try:
            # Its messages hold links that sign a browser in.
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            partial.write_bytes(data)
            partial.replace(file)
        except OSError as error:
            log.warning("The playground can't save %s: %s", file, error.strerror)
