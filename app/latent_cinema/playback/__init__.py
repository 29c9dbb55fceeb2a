"""Joins clock, decoder and camera into Scenes, with no window."""
