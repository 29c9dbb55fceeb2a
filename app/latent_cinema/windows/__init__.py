"""The only user of pyglet: screens, keys, mouse and sound."""

import pyglet

# These must be set before pyglet's window module is first imported, which is done only where one opens.
pyglet.options.debug_gl = False
pyglet.options.shadow_window = False
