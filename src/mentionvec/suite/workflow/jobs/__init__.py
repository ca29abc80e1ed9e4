"""A record for each rule, which works out a job's input files and parameters from its wildcards."""
