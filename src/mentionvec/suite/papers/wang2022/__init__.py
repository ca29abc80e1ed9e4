"""The functions that `wang2022.yaml` names."""
