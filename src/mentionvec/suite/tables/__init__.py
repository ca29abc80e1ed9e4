"""What an experiment, a table, a result and a claim are. `papers` declares the particular ones."""
