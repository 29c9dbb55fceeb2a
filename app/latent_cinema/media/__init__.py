"""The only user of PyAV: film, sound, subtitles and encoding."""
