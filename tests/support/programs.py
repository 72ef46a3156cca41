"""The two programs as real processes, on loopback."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import assets

ROOT = assets.ROOT.parent
PATIENCE = 600  # seconds: the first process may have to compile


def command(script, folder, *flags):
    return [sys.executable, str(ROOT / script), f"--data-dir={folder}", *map(str, flags)]


def run(script, folder, *flags, **options):
    return subprocess.run(command(script, folder, *flags), capture_output=True, text=True, timeout=PATIENCE, **options)


class Program:
    def __init__(self, process, report_path):
        self.process, self._report_path = process, report_path

    def wait_for(self, pattern):
        output = ""
        for line in self.process.stdout:
            output += line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"it ended without printing {pattern!r}:\n{output}")

    def finish(self):
        """Wait for a clean end, and return the report."""
        output, _ = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0, output
        return json.loads(self._report_path.read_text())

    def stop(self):
        self.process.terminate()
        return self.finish()


@contextmanager
def started(script, folder, name, *flags):
    report = folder / f"{name}.json"
    arguments = command(script, folder, f"--name={name}", f"--report={report}", *flags)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield Program(process, report)
        finally:
            process.kill()


@contextmanager
def serving(folder, *flags):
    """A server that is ready, with its `port`."""
    with started("run_server.py", folder, "server", "--bind=127.0.0.1", "--port=0", "--biome=meadow", *flags) as server:
        server.port = int(server.wait_for(r"listening on 127\.0\.0\.1:(\d+)")[1])
        yield server
