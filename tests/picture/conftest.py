import pytest

from latent_cinema.render.context import offscreen_context
from latent_cinema.render.renderer import Renderer


@pytest.fixture
def renderer():
    made = Renderer(offscreen_context())
    yield made
    assert made.context.error == "GL_NO_ERROR"
    made.release()
    made.context.release()
