"""Commands forked from a process that has already imported them, so that they start at once."""

import os
import sys
from multiprocessing import get_context

_FORKS = get_context("forkserver")
_FORKS.set_forkserver_preload(
    [__name__, "touchline.cli", "touchline.server", "touchline.exchange.files", "uvicorn", "rich"]
)


def _run(words, settings, output):
    from touchline.cli import main

    os.environ.update(settings)
    with output.open("a") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    sys.argv = ["touchline", *map(str, words)]
    main()


def forked(*words, output, **settings):
    process = _FORKS.Process(target=_run, args=(words, settings, output))
    process.start()
    return process
