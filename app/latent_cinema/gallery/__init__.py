"""Unattended running: supervisor, opening hours, remote control and checks."""
