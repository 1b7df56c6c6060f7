"""Runs a script. The arguments are the folder of these modules, Golly's folder of scripts, the script, and its own."""

from __future__ import annotations

import atexit
import builtins
import os
import signal
import sys
import threading
import time
import types

import golly

from . import cell_cache, connection, streams

# The seconds between looks at whether hashland is still running.
_PARENT_CHECK = 0.25


def main() -> None:
    modules, golly_scripts, script = sys.argv[1:4]
    del sys.argv[:3]
    # On Windows, the system ends this process along with hashland.
    if os.name == "posix":
        threading.Thread(target=_watch_parent, args=(os.getppid(),), daemon=True).start()
    connection.connect()
    streams.install()
    # Exit handlers run in reverse order, so this one follows the script's.
    atexit.register(_flush)

    folder = os.path.dirname(script)
    os.chdir(folder)
    # A glife beside the script comes first, then one on Python's own path, then Golly's, and last ours.
    sys.path.remove(modules)
    sys.path.insert(0, folder)
    if golly_scripts and _has_python_3_glife(golly_scripts):
        sys.path.append(golly_scripts)
    sys.path.append(modules)

    ending = _run(script)
    if connection.is_connected():
        _flush()
        connection.call("end", ending)


def _watch_parent(parent: int) -> None:
    # The signal must reach the main thread, to end a sleep there.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    while os.getppid() == parent:
        time.sleep(_PARENT_CHECK)
    connection.leave()


def _flush() -> None:
    if connection.is_connected():
        streams.flush()
        cell_cache.flush()


def _has_python_3_glife(folder: str) -> bool:
    """Golly 3 and earlier came with a glife for Python 2."""
    try:
        with open(os.path.join(folder, "glife", "__init__.py"), "rb") as file:
            source = file.read()
        compile(source, "glife", "exec", dont_inherit=True)
    except (OSError, SyntaxError):
        return False
    return b"xrange" not in source and b"maxint" not in source


def _run(script: str) -> object:
    """Returns an Ending of src/run.rs."""
    module = types.ModuleType("__main__")
    vars(module).update(__file__=script, __builtins__=builtins, golly=golly)
    sys.modules["__main__"] = module
    try:
        with open(script, "rb") as file:
            code = compile(file.read(), script, "exec", dont_inherit=True)
        exec(code, vars(module))  # noqa: S102
        sys.exit(golly._exit_message)
    except SystemExit as request:
        if isinstance(request.code, int) and request.code != 0:
            return {"exited": f"the script exited with status {request.code}"}
        if request.code:
            return {"exited": str(request.code).encode("utf-8", "backslashreplace").decode()}
    except KeyboardInterrupt:
        return "stopped"
    except BaseException as error:  # noqa: BLE001
        # Importing this takes time, and few runs need it.
        from .failure import describe

        return {"failed": describe(error)}
    return "finished"
