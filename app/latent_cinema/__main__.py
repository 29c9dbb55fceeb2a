"""`python -m latent_cinema` is the `latent-cinema` command."""

from latent_cinema.cli import main

main()
