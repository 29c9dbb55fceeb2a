"""The sets. Each function builds one place and yields the shots taken there."""
