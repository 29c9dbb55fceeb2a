"""The window in which an artist forms the dictionaries by hand."""
