"""The functions that `tables.yaml` names, for tables whose rows are levels of factors."""
