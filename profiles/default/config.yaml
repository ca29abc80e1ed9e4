# What Snakemake takes by itself in every run of this workflow.
rerun-incomplete: true
show-failed-logs: true
