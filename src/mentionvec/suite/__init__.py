"""The experiment suite: from a config to the workflow's jobs, and from their scores to the report."""
