"""Latent Cinema: a film, and four ghosts of it made from its own most extreme frames."""
