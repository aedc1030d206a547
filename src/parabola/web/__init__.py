"""Games as web pages: the exporter, and the host that runs inside the page."""


class ExportError(ValueError):
    """A game cannot be made into a page. The message names the cause and the fix."""
