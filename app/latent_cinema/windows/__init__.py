"""The only user of pyglet: screens, keys, mouse and sound."""
