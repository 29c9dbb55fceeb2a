"""The one kind of error that is the user's to fix."""


class UserError(Exception):
    """Bad input or a machine that cannot do the job. The command prints the message alone and exits 1."""
