"""Which mentionvec this is."""

import subprocess
from pathlib import Path

__version__ = "0.5.0"
COMMIT_FILE = "commit.txt"  # in a wheel, beside the workflow


def commit_of(root: Path) -> str:
    """That of a checkout, marked if more than its reports has changed since; or that from which a wheel was built."""
    if (root / COMMIT_FILE).exists():
        return (root / COMMIT_FILE).read_text("utf-8")
    if not (root / ".git").exists():
        return "unknown"

    def git(*arguments: str) -> str:
        return subprocess.run(["git", "-C", root, *arguments], capture_output=True, text=True, check=True).stdout

    try:
        changes = git("status", "--porcelain", "--untracked-files=no", "--", ".", ":!reports")
        return git("rev-parse", "HEAD").strip() + (", with changes" if changes else "")
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
