"""Arrays in, arrays out. Nothing here knows about files, windows or settings."""
