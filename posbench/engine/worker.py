"""A worker process: jobs come in on standard input, and replies go out on standard output."""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import NoReturn

import psutil

from posbench.core.errors import InputError, TaggerError
from posbench.core.registry import Registry
from posbench.engine.execute import execute
from posbench.engine.tasks import Failed, Reply


def main(parent: int) -> NoReturn:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # From here on, a tagger that prints or reads cannot disturb the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    # Corpora are millions of small tuples, which the default threshold walks again and again.
    gc.set_threshold(100_000)

    def reply(message: Reply | None) -> None:
        pickle.dump(message, replies)
        replies.flush()

    try:
        workspace, sys.path[:] = pickle.load(requests)
        os.chdir(workspace.locate(workspace.suite_folder))
        registry = Registry(
            [
                each if isinstance(each, str) else workspace.locate(each)
                for each in workspace.plugins
            ]
        )
        while requests.peek(1):
            packed, pending = pickle.load(requests)
            match workspace.unpack(packed):
                case model, tasks, keeps_model:
                    for each in execute(model, tasks, keeps_model, pending, workspace, registry):
                        reply(each)
                case survey:
                    reply(("", survey(registry)))
            reply(None)
    except BaseException as error:
        reply(
            ("", Failed(*_describe(error), traceback.format_exc(), isinstance(error, InputError)))
        )
    _end()


def _describe(error: BaseException) -> tuple[str, str]:
    """The kind of failure, which is fit to publish, and its whole cause."""
    name = type(error).__name__
    if isinstance(error, TaggerError):
        return error.kind or f"raised {name}", str(error)
    if isinstance(error, InputError):
        return f"refused its options or data ({name})", str(error)
    if isinstance(error, SystemExit):
        status = error.code if isinstance(error.code, int | None) else 1
        return f"exited with status {status}", f"exited with status {error.code}"
    if isinstance(error, MemoryError):
        return "ran out of memory (MemoryError)", ""
    return f"raised {name}", f"{name}: {error}"


def _end_with(parent: int) -> None:
    with suppress(psutil.Error):
        run = psutil.Process(parent)
        while run.is_running() and run.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    _end()


def _end() -> NoReturn:
    """Take along any process that a tagger started."""
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
