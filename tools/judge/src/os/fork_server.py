"""Starts once, and runs one script in a forked process for each request.

`fork_server.rs` starts this with two arguments: the number of a socket, and the script. Whenever
this program fails or gives up, the script is run by a fresh interpreter instead.

The server never uses its standard streams, so each run finds them as the interpreter made them.
"""

import sys

# `python -c` puts the current folder first, unless it is told to keep the path safe.
HAS_SCRIPT_FOLDER_IN_PATH = sys.path[0] == ""
if HAS_SCRIPT_FOLDER_IN_PATH:
    del sys.path[0]

import atexit
import builtins
import gc
import os
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

# Importing `typing` would make the server larger, and so each fork slower.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

# Importing these reads no input, prints nothing, and keeps nothing that differs between runs.
# The exceptions are the seeds: `random` takes a new one at each fork, and numpy is given one.
SAFE_TO_IMPORT = frozenset(
    """
    abc argparse array bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools graphlib heapq io itertools json math numbers numpy operator pathlib pprint queue
    random re statistics string struct textwrap threading time traceback typing
    """.split()
)


def read_source(script: str) -> bytes:
    with open(script, "rb") as file:
        return file.read()


def names_in(code: CodeType) -> set[str]:
    """Every global name and attribute that the code uses. Its imports are among them."""
    names = {name.partition(".")[0] for name in code.co_names}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= names_in(constant)
    return names


def prepare(script: str, code: CodeType) -> None:
    """Does once all that would be the same at the start of each run."""
    names = names_in(code)
    if {"gc", "freeze"} <= names:
        sys.exit("the script would hide its open files from `needs_finalizers`")
    for name in sorted(names & SAFE_TO_IMPORT):
        try:
            __import__(name)
        except ImportError:
            pass  # The script meets this error itself, if it does import the module.

    if HAS_SCRIPT_FOLDER_IN_PATH:
        folder = os.path.dirname(os.path.realpath(script))
        if any(name.removesuffix(".py") in sys.modules for name in os.listdir(folder)):
            sys.exit("a file beside the script takes the place of a module that is loaded")
        sys.path.insert(0, folder)

    main = ModuleType("__main__")
    vars(main).update(
        __annotations__={},
        __builtins__=builtins,
        __cached__=None,
        __file__=script,
        __loader__=SourceFileLoader("__main__", script),
    )
    sys.modules["__main__"] = main
    # A collection in a run would otherwise touch, and so copy, all of the server's memory.
    gc.freeze()


def read_request(socket: int) -> list[str]:
    """A request is its length in four bytes, and then words with a zero byte between them."""
    request = b""
    while len(request) < 4 + int.from_bytes(request[:4], "little"):
        chunk = os.read(socket, 4096)
        if not chunk:
            sys.exit()
        request += chunk
    return [os.fsdecode(word) for word in request[4:].split(b"\0")]


def serve(socket: int, script: str, source: bytes) -> list[str]:
    """Returns only in the process of a run, with the script's arguments."""
    while True:
        stdin, stdout, stderr, folder, *arguments = read_request(socket)
        if read_source(script) != source:
            sys.exit("the script has been edited")
        middle = os.fork()
        if middle == 0:
            os.chdir(folder)
            redirect(0, stdin, os.O_RDONLY)
            redirect(1, stdout, os.O_WRONLY)
            redirect(2, stderr, os.O_WRONLY)
            become_orphan(socket)
            return arguments
        if os.waitpid(middle, 0)[1] != 0:
            sys.exit("cannot start a run")
        # The end of the line says that the supervisor has adopted the run.
        os.write(socket, b"\n")


def redirect(stream: int, path: str, flags: int) -> None:
    opened = os.open(path, flags)
    os.dup2(opened, stream)
    os.close(opened)


def become_orphan(socket: int) -> None:
    """Goes on in a child that leads its own process group. This process sends its id and ends."""
    run = os.fork()
    # Both processes set the group, since either may be the first to go on.
    if run != 0:
        os.setpgid(run, run)
        os.write(socket, b"%d" % run)
        os._exit(0)
    os.setpgid(0, 0)
    os.close(socket)


def run_script(code: CodeType) -> object:
    """Returns what the script would give to `sys.exit`."""
    numpy_random = sys.modules.get("numpy.random")
    if numpy_random is not None:
        numpy_random.seed()
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as request:
        return request.code
    except BaseException as error:
        # The first frame is this function's, which is no part of the script.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def needs_finalizers() -> bool:
    """Whether the run has left an object that acts when it is destroyed, such as an open file."""
    return any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))


def leave_slowly(status: object) -> "NoReturn":
    """Lets the interpreter end the run. It has to find the objects that the server made, too."""
    gc.unfreeze()
    raise SystemExit(status)


def leave(status: object) -> "NoReturn":
    """Ends as the interpreter does, but without destroying each object if nothing would show it.

    That step takes longer than all the rest of a small run.
    """
    if status is None:
        status = 0
    if not isinstance(status, int) or not 0 <= status <= 255:
        leave_slowly(status)
    threading = sys.modules.get("threading")
    if threading is not None:
        threading._shutdown()
    atexit._run_exitfuncs()
    if needs_finalizers():
        leave_slowly(status)
    try:
        for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
            if stream is not None:
                stream.flush()
    except Exception:
        leave_slowly(status)  # The interpreter knows what to say of a closed or broken stream.
    os._exit(status)


def main() -> None:
    socket = int(sys.argv[1])
    script = sys.argv[2]
    source = read_source(script)
    code = compile(source, script, "exec", dont_inherit=True)
    prepare(script, code)
    sys.argv[:] = [script, *serve(socket, script, source)]
    leave(run_script(code))


main()
