"""The settings for running unattended."""

from latent_cinema.config.values import Section


class HoursSettings(Section):
    """When the piece is on."""


class RemoteSettings(Section):
    """Control by OSC."""
