"""The script that makes the demo film."""
