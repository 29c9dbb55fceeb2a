"""From a camera to foreground, presence and live weights."""
