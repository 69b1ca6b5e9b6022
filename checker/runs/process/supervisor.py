"""Does one slot's runs: forks each, observes it, enforces its timeout, and ends all that it started.

It is a process of its own, so that it can still clean up after `verify` has been killed.
"""

import json
import os
import select
import shlex
import shutil
import signal
import socket
import time
import traceback
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NoReturn

from checker.base import limits
from checker.base.outputs import RunError, as_outputs
from checker.base.project import Digests
from checker.runs import printed
from checker.runs.job import Job, Reply, Seen
from checker.runs.process import channel, function, seccomp
from checker.runs.process.imports import Preloaded
from checker.runs.process.observer import Observer
from checker.runs.process.writers import Writers

IMPORT_SECONDS = 60  # on top of `timeout`, for importing a function
CHECK_SECONDS = 0.25  # between looks at how much a run has printed
SETUID_PROGRAMS = {"sudo", "singularity", "apptainer"}  # A filter would take their privileges away.


class Supervisor:
    def __init__(self, connection: socket.socket, scratch: Path, preloaded: Preloaded) -> None:
        self._connection, self._scratch, self._preloaded = connection, scratch, preloaded
        self._out, self._dir, self._answer = scratch / "out.json", scratch / "dir", scratch / "answer"
        self._stdout, self._stderr = scratch / "stdout", scratch / "stderr"
        self._digests = Digests()
        self._writers: Writers | None = None
        self._clock = 0.0
        self._wake, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)

    def run(self, job: Job, slot: int, variables: dict[str, str]) -> Reply:
        reply, seen = Reply(), Seen()
        try:
            started = self._reset()
            supplied = {"out": str(self._out), "dir": str(self._dir), "slot": str(slot)}
            observer, code = self._observer(job), 0
            try:
                code = self._execute(job, supplied, variables, observer)
            finally:
                seen = observer.finish(has_failed=code != 0) if observer else seen
                seen.started, seconds = started, time.monotonic() - self._clock
                reply.outcome.seconds = seconds
            if job.kind == "python" and code == os.EX_IOERR:
                raise RunError("its result could not be written to a temporary file. Is the disk full?")
            if answer := self._answer.read_bytes():
                reply = channel.as_reply(json.loads(answer))
            elif code or job.kind == "python":
                raise RunError(_ending(code) + _flag_advice(job))
            elif not job.read:
                reply.outcome.outputs = as_outputs(self._metrics(job), job.labels)
            reply.outcome.seconds = reply.outcome.seconds or seconds
        except (RunError, OSError, ValueError) as error:
            reply.outcome.error = str(error)
        # What the function itself saw of its imports stands in where nothing else was observed.
        if not seen.observed:
            seen.read = reply.seen.read | seen.read
        for site, tops in reply.seen.libraries.items():
            seen.libraries[site] = sorted({*seen.libraries.get(site, ()), *tops})
        reply.seen, reply.scratch = seen, str(self._dir)
        reply.outcome.log = "".join(printed.tail(f) for f in (self._stdout, self._stderr) if f.exists())
        return reply

    def _reset(self) -> int:
        """Clear the last run's files. Returns the time by the clock that stamps files, which lags ours."""
        self._clock = time.monotonic()
        if not self._dir.exists() or any(self._dir.iterdir()):
            shutil.rmtree(self._dir, ignore_errors=True)
            self._dir.mkdir(exist_ok=True)
        for file in (self._out, self._stdout, self._stderr, self._answer):
            file.unlink(missing_ok=True)
        self._answer.touch()
        return self._answer.stat().st_ctime_ns

    def _observer(self, job: Job) -> Observer | None:
        needs_setuid = job.kind == "command" and os.path.basename(job.arguments()[0]) in SETUID_PROGRAMS
        if not job.observe or needs_setuid or not seccomp.MACHINE:
            return None
        self._writers = self._writers or Writers()
        return Observer(job, str(self._scratch), self._writers, self._digests, self._preloaded.missed)

    def _execute(
        self, job: Job, supplied: dict[str, str], variables: dict[str, str], observer: Observer | None
    ) -> int:
        """Returns the exit code, which is negative for a signal."""
        with ExitStack() as stack:
            ours, theirs = socket.socketpair()
            stack.enter_context(ours)
            with theirs:
                if not (child := os.fork()):
                    self._become(job, supplied, variables, theirs, is_observed=observer is not None)
            stack.callback(_end_descendants, child)
            listener = None
            if descriptors := socket.recv_fds(ours, 1, 1)[1]:
                assert observer
                listener = seccomp.Listener(descriptors[0], observer)
                stack.callback(listener.close)
            elif observer:
                observer.handle(seccomp.Event(child, "escape"))
            return self._wait(job, child, ours, listener)

    def _become(
        self,
        job: Job,
        supplied: dict[str, str],
        variables: dict[str, str],
        supervisor: socket.socket,
        is_observed: bool,
    ) -> NoReturn:
        """In the fork: turn into the run."""
        try:
            os.setpgid(0, 0)
            seccomp.prctl(seccomp.PR_SET_PDEATHSIG, signal.SIGKILL)
            self._connection.close()
            signal.set_wakeup_fd(-1)
            for number in (signal.SIGCHLD, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            is_apart = job.kind == "command" and not job.capture
            for stream, file in ((1, self._stdout), (2, self._stderr if is_apart else self._stdout)):
                os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), stream)
            answer = os.open(self._answer, os.O_WRONLY)
            os.chdir(job.cwd)
            os.environ.update(job.environment(**supplied) | variables)
            if is_observed and (descriptor := seccomp.install()) is not None:
                socket.send_fds(supervisor, [b"."], [descriptor])
                os.close(descriptor)
            else:
                supervisor.sendall(b".")
            if job.kind == "python":
                function.call(job, self._preloaded, answer, loaded=lambda: supervisor.sendall(b"."))
            _replace_with(job.arguments(**supplied), answer)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _wait(self, job: Job, child: int, run: socket.socket, listener: seccomp.Listener | None) -> int:
        waiting = select.poll()
        for source in (self._connection, self._wake, run):
            waiting.register(source, select.POLLIN)
        if listener:
            waiting.register(listener.descriptor, select.POLLIN)
        grace = IMPORT_SECONDS if job.kind == "python" else 0
        next_check = 0.0
        while True:
            now = time.monotonic()
            if job.timeout and now > self._clock + job.timeout + grace:
                raise RunError(f"it timed out after {job.timeout:g} s")
            if now > next_check:
                next_check = now + CHECK_SECONDS
                self._check_printed()
            for descriptor, events in waiting.poll(50):
                if listener and descriptor == listener.descriptor:
                    if events & select.POLLIN:
                        listener.serve()
                    else:
                        waiting.unregister(descriptor)
                elif descriptor == self._wake:
                    os.read(self._wake, 4096)
                    ended, status = os.waitpid(child, os.WNOHANG)
                    if ended:
                        return os.waitstatus_to_exitcode(status)
                elif descriptor == run.fileno():
                    waiting.unregister(descriptor)
                    if run.recv(1):  # The function is imported, and its own time begins.
                        self._clock, grace = time.monotonic(), 0
                else:  # `verify` has gone, or wants the run no longer.
                    raise SystemExit

    def _check_printed(self) -> None:
        size = sum(file.stat().st_size for file in (self._stdout, self._stderr) if file.exists())
        if size > limits.PRINTED_BYTES:
            raise RunError(f"it printed more than the limit of {limits.PRINTED_BYTES:,} bytes")

    def _metrics(self, job: Job) -> Any:
        if self._out.exists():
            try:
                return json.loads(self._out.read_bytes())
            except ValueError as error:
                raise RunError(f"what it wrote to {{out}} is not JSON: {error}") from error
        if job.capture:
            return printed.captured(self._stdout, job.capture)
        return printed.last_object(self._stdout)


def _replace_with(arguments: list[str], answer: int) -> None:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, and a program would inherit that.
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(arguments[0], arguments)
    except OSError as error:
        reply = Reply()
        reply.outcome.error = f"cannot start '{arguments[0]}': {error.strerror}"
        os.write(answer, channel.encode(reply))


def _end_descendants(child: int) -> None:
    """Kill every process below this one, including those that detached themselves."""
    while _has_children():
        import psutil  # Most runs leave nothing behind.

        # All are found before any is killed: without a subreaper, an orphan is no longer found below us.
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    with suppress(OSError):  # Without a subreaper, those that are orphans already are still in its group.
        os.killpg(child, signal.SIGKILL)


def _has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _ending(code: int) -> str:
    if code >= 0:
        return f"it exited with status {code}"
    hint = ", perhaps for lack of memory" if code == -signal.SIGKILL else ""
    return f"it was killed by signal {-code} ({signal.strsignal(-code)}){hint}"


def _flag_advice(job: Job) -> str:
    """A shell drops an empty value, so users write one to leave a flag out. We pass it on."""
    words = shlex.split(job.target) if job.kind == "command" else []
    for name, value in job.params.items():
        if value == "" and f"{{{name}}}" in words:
            return (
                f". {{{name}}} gave it an empty argument. To leave a flag out, "
                f"write {{{name}:--{name}}} and set '{name}' to true or false"
            )
    return ""


def _leave(*_: object) -> NoReturn:
    raise SystemExit


def supervise(connection: socket.socket, preloaded: Preloaded, libraries: dict[str, list[str]]) -> NoReturn:
    """Send our pid, and then answer jobs until the connection closes. `libraries` are those loaded ahead."""
    try:
        os.setsid()
        seccomp.prctl(seccomp.PR_SET_CHILD_SUBREAPER, 1)
        signal.signal(signal.SIGTERM, _leave)
        channel.send(connection, os.getpid())
        with ExitStack() as stack:
            scratch = mkdtemp(
                prefix="reprocheck-"
            )  # A TemporaryDirectory would go when the first fork exits.
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
            supervisor = Supervisor(connection, Path(scratch).resolve(), preloaded)
            while True:
                fields, slot, variables = channel.receive(connection)
                reply = supervisor.run(Job(**fields), slot, variables)
                for site, tops in libraries.items():
                    reply.seen.libraries[site] = sorted({*reply.seen.libraries.get(site, ()), *tops})
                channel.send(connection, reply)
    except Exception as error:
        reply = Reply()
        reply.outcome.error = f"its worker process failed: {error!r}"
        channel.send(connection, reply)
    finally:
        os._exit(0)
