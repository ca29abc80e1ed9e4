# From a Wikipedia dump to the papers' tables. See docs/workflow.md.

import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.20")

ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "src"))


report: "workflow/report.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/datasets.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/selection.smk"
include: "workflow/rules/pmi.smk"
include: "workflow/rules/encoding.smk"
include: "workflow/rules/filtering.smk"
include: "workflow/rules/baselines.smk"
include: "workflow/rules/recipes.smk"
include: "workflow/rules/word_lists.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/ontology.smk"
include: "workflow/rules/examples.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/hooks.smk"


rule all:
    default_target: True
    input:
        [reporting.files_of(SETUP, target) for target in PLAN.targets],
        rules.write_page.output if PLAN.targets else [],
        rules.vectors.input,
