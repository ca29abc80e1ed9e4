"""A job of the workflow. Its arguments come on standard input, since a command line can't hold thousands of files."""

import os
import sys

from mentionvec.cli import main


def run_job() -> None:
    *arguments, _ = sys.stdin.buffer.read().split(b"\0")
    sys.argv[1:] = map(os.fsdecode, arguments)
    main()


if __name__ == "__main__":
    run_job()
