import shutil
import socket
import subprocess
from contextlib import suppress

from tests.support.server import eventually, free_port
from tests.support.skips import skip_for_want_of


class Redis:
    def __init__(self, folder):
        if not shutil.which("redis-server"):
            skip_for_want_of("a Redis server")
        self.folder, self.port = folder, free_port()
        self.url = f"redis://:secret@127.0.0.1:{self.port}"

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--requirepass", "secret"]
        command = ["redis-server", *options, "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(self._answers)
        return self

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def kill(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, kill
