"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import logging
import os
import sys

from mentionvec.cli.commands import app
from mentionvec.cli.report_stages import app as report_stages
from mentionvec.cli.stages import app as stages
from mentionvec.errors import InputError

stages.add_typer(report_stages)
app.add_typer(stages, name="stage", hidden=True)


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mentionvec").setLevel(logging.INFO)
    try:
        app(prog_name="mentionvec")
    except InputError as error:
        sys.exit(f"mentionvec: {error}")
    except OSError as error:
        if error.errno is None:
            raise
        sys.exit(f"mentionvec: {error.filename or 'error'}: {os.strerror(error.errno)}")
