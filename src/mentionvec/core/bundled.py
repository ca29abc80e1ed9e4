"""Where the Snakefile, the configurations and the resources are: in a wheel, or else in the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "_workflow" if (PACKAGE / "_workflow").is_dir() else PACKAGE.parents[1]
CONFIGS = ROOT / "config"
RESOURCES = ROOT / "resources"
BEST_RECIPE = RESOURCES / "recipes/best.yaml"
PROMPTS = RESOURCES / "prompts.tsv"
DATASETS = RESOURCES / "datasets.yaml"
