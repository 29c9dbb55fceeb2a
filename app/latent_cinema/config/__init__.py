"""The validated, frozen settings, and the YAML file that they come from."""
