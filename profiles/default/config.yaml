# What Snakemake takes by itself in every run of this workflow.
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy  # the default starts a solver for each choice of jobs, which takes longer than most of them
