"""The command line in a process of its own, forked from one that has done the importing."""

import multiprocessing
import os
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "pytest",  # which each child imports with the main script
        "kitgen.cli",
        "kitgen.kit.standalone.list_game",
        "kitgen.serve.preview.app",
        "kitgen.serve.table.app",
    ]
)


def _main(arguments, environment, out, errors):
    from kitgen.cli import main

    os.dup2(out.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, encoding="utf-8", closefd=False)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["kitgen", *arguments]
    main()


class Forked:
    def __init__(self, arguments):
        readers, writers = zip(*(_FORKS.Pipe(duplex=False) for _ in range(2)), strict=True)
        self._process = _FORKS.Process(target=_main, args=(arguments, dict(os.environ), *writers))
        self._process.start()
        self.stdout, self.stderr = (
            os.fdopen(os.dup(each.fileno()), encoding="utf-8") for each in readers
        )
        for each in *readers, *writers:
            each.close()

    def kill(self):
        self._process.kill()

    def stop(self):
        """Gives what it complained of."""
        self._process.terminate()
        self._process.join(60)
        has_ended = not self._process.is_alive()
        self.kill()
        with self.stdout, self.stderr:
            errors = self.stderr.read()
        assert has_ended, errors
        return errors
