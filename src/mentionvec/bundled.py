"""Where the Snakefile, the configurations and the resources are: in a wheel, or else in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "_workflow" if (_PACKAGE / "_workflow").is_dir() else _PACKAGE.parents[1]
RESOURCES = ROOT / "resources"
BEST_RECIPE = RESOURCES / "recipes/best.yaml"
PROMPTS = RESOURCES / "prompts.tsv"
