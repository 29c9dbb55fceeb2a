"""Whether anyone is in the room."""

from latent_cinema.config.camera import CameraSettings

# Someone who is present stays so down to this share of the area that it takes to arrive.
_STAYING_SHARE = 0.5


class Presence:
    """Changes its mind only when the foreground's area has disagreed with it for a while without a break."""

    def __init__(self, settings: CameraSettings) -> None:
        self._settings = settings
        self._present = False
        self._disagreed_since: float | None = None

    def update(self, area: float, seconds: float) -> bool:
        """Take the foreground's fraction of the view at a time, and say whether someone is there."""
        settings = self._settings
        seen = area >= settings.presence_area * (_STAYING_SHARE if self._present else 1)
        if seen == self._present:
            self._disagreed_since = None
            return self._present
        if self._disagreed_since is None:
            self._disagreed_since = seconds
        if seconds - self._disagreed_since >= (settings.arrive_after if seen else settings.leave_after):
            self._present, self._disagreed_since = seen, None
        return self._present
