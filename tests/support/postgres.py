import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import psycopg

from tests.support.server import free_port
from tests.support.skips import skip_for_want_of


@contextmanager
def running_postgres():
    """Gives `new_database`, which returns an empty one's URL, and `stop` and `start`."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    control = debian[-1] if debian else shutil.which("pg_ctl")
    if not control:
        skip_for_want_of("a PostgreSQL server")
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root
    port, numbers = free_port(), count()
    url = f"postgresql://touchline@127.0.0.1:{port}"

    def new_database():
        name = f"test_{next(numbers)}"
        with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{url}/{name}"

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*words):
            command = [control, "-D", f"{folder}/data", "-s", *words]
            subprocess.run(command, user=user, cwd=folder, check=True)

        run("init", "-o", "-U touchline -A trust -E UTF8 --locale=C --no-sync")
        start = partial(
            run, "start", "-l", f"{folder}/log", "-o", f"-p {port} -h 127.0.0.1 -k {folder}"
        )
        stop = partial(run, "stop", "-m", "immediate")
        start()
        try:
            yield SimpleNamespace(new_database=new_database, start=start, stop=stop)
        finally:
            stop()
