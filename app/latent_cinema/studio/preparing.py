"""What `prepare` does beyond making the score: it tries the rest of the piece, and draws the proof sheet."""

from latent_cinema.config.piece import Piece
from latent_cinema.media.container import open_container
from latent_cinema.media.sound import sound_stream
from latent_cinema.precompute.cues import check_subtitles, subtitles_of
from latent_cinema.precompute.prepare import prepare
from latent_cinema.studio.proof import leave_proof_sheet


def check_tracks(piece: Piece) -> None:
    """Refuse a wrong sound track, subtitle or font now, and not after the film has been decoded."""
    sound = piece.settings.sound
    if sound.enabled and sound.track:
        with open_container(piece.film) as container:
            sound_stream(container, sound.track)
    check_subtitles(piece)


def prepare_and_proof(piece: Piece) -> str:
    """Returns what to tell the artist."""
    check_tracks(piece)
    score, path, is_new = prepare(piece, "stale or damaged")
    subtitles_of(piece, score, path.parent / "cache")
    lines = [
        f"{'Made the score' if is_new else 'The score is up to date'}: {path}",
        f"{len(score.times):,} frames, {len(score.atoms)} atoms, error {score.error.mean():.3f}",
    ]
    if sheet := leave_proof_sheet(score, path, is_new):
        lines.append(f"Proof sheet: {sheet}")
    return "\n".join(lines)
