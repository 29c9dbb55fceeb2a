import pytest

from latent_cinema.config.piece import open_piece


@pytest.fixture(scope="session")
def film_score(tmp_path_factory):
    return tmp_path_factory.mktemp("score")


@pytest.fixture
def piece(film, film_score, tmp_path):
    """A piece with four dictionaries of six and these settings. Those on the usual film share its caches."""

    def with_settings(*changes, of=film):
        return open_piece(
            of, ["atoms=6", *changes], film_score if of == film else tmp_path / f"{of.name}.score"
        )

    return with_settings
