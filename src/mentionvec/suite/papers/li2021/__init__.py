"""The functions that `li2021.yaml` names."""
