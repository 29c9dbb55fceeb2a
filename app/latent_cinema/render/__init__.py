"""The only user of moderngl: draws a Scene into any framebuffer."""
