"""State, commands and layouts: what to draw at a given time, as plain data."""
