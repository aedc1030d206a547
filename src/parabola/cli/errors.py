"""How the command refuses."""


class CommandError(Exception):
    """The command cannot do what was asked. Only the message, which has the fix, is shown."""
