"""The command as a real process, forked from one that has already imported the libraries.

That saves seconds each time, so a test can afford to kill dozens. It is for Linux only, but
every system must be able to import it.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from patience import patiently

# Windows cannot fork, and on macOS a fork after torch has loaded is unsafe.
CAN_FORK = sys.platform == "linux"


class Forked:
    """`prepare` is called in the new process, just before the command."""

    def __init__(self, *arguments, env=None, cwd=None, prepare=None):
        from multiprocessing import forkserver

        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["forking_imports"])
        # Before Python 3.13, the server does not inherit sys.path.
        folders = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(folders), NLTK_DATA=""):
            forkserver.ensure_running()
        self._arguments = [*map(str, arguments)]
        self._logs = [tempfile.NamedTemporaryFile("w+") for _ in range(2)]  # noqa: SIM115
        environment, logs = os.environ | (env or {}), [log.name for log in self._logs]
        self.process = context.Process(
            target=_run, args=(self._arguments, environment, cwd, logs, prepare), daemon=True
        )
        self.process.start()

    def result(self):
        self.process.join(patiently(300))
        code = self.process.exitcode
        self.process.kill()
        with self._logs[0] as out, self._logs[1] as errors:
            texts = out.read(), errors.read()
        assert code is not None, f"timed out: {texts}"
        return subprocess.CompletedProcess(self._arguments, code, *texts)


def _run(arguments, env, cwd, logs, prepare):
    import nltk

    from wordpath_cli.main import run

    os.environ.clear()
    os.environ.update(env)
    nltk.data.path[:] = filter(None, env.get("NLTK_DATA", "").split(os.pathsep))
    tempfile.tempdir = env.get("TMPDIR")
    os.chdir(cwd or ".")
    for descriptor, log in enumerate(logs, 1):
        os.dup2(os.open(log, os.O_WRONLY), descriptor)
    sys.argv[1:] = arguments
    if prepare:
        prepare()
    run()


def die_at_file_operation(number, folder):
    """SIGKILL just before the process opens, renames or removes in `folder` for the n-th time."""
    countdown = iter(range(number - 1, -1, -1))

    def hook(event, arguments):
        is_ours = event in ("open", "os.rename", "os.remove") and str(folder) in str(arguments[0])
        if is_ours and not next(countdown):
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


def die_at_transaction(number):
    """SIGKILL inside the n-th statement that goes to Neo4j, once the server has begun on it."""
    from neo4j import Result

    countdown, consume = iter(range(number - 1, -1, -1)), Result.consume

    def consumed(result):
        if not next(countdown):
            os.kill(os.getpid(), signal.SIGKILL)
        return consume(result)

    Result.consume = consumed


def limit_files(size):
    """The kernel refuses to write past this size, as on a full disk. That takes no root."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
