"""What the Snakefile imports: jobs from a config, their files and their resources. Nothing here is slow to import."""
