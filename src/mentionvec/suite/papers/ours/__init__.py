"""The functions that `ours.yaml` names."""
