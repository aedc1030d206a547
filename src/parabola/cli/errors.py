"""How the command refuses."""


class CommandError(Exception):
    """The command cannot do what was asked. The message, which has the fix, is all that is shown."""
