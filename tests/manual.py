"""Follows a page of the manual in an empty folder: python tests/manual.py docs/tutorial.md

A block with title="NAME" is saved under that name. In a `console` block the `$` lines are run, and each other
line must begin a line of their output, in order; it may end in "...".
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def follow(page):
    """Returns how many blocks were run."""
    ran = 0
    with TemporaryDirectory() as folder:
        for language, name, body in BLOCK.findall(Path(page).read_text("utf-8")):
            if name:
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_text(body, "utf-8")
            elif language == "console":
                lines = body.splitlines()
                script = "exec 2>&1\n" + "\n".join(line[2:] for line in lines if line.startswith("$ "))
                done = subprocess.run(
                    ["bash", "-c", script], cwd=folder, capture_output=True, encoding="utf-8"
                )
                assert done.returncode == 0, done.stdout
                output = iter(done.stdout.splitlines())
                for expected in (
                    line.removesuffix("...").rstrip() for line in lines if not line.startswith("$ ")
                ):
                    assert any(line.startswith(expected) for line in output), (
                        f"{expected!r} in\n{done.stdout}"
                    )
                ran += 1
    return ran


if __name__ == "__main__":
    print(f"Followed {follow(sys.argv[1])} steps.")
