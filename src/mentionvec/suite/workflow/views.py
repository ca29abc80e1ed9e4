"""How the command line tells the Snakefile what to show. Light to import."""

VIEW = "MENTIONVEC_VIEW"  # in the environment. Without it, Snakemake shows its own log
PROGRESS = "progress"
PLAN = "plan"
