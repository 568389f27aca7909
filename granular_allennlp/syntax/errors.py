"""The one exception that users' mistakes raise."""


class InputError(ValueError):
    """A file, model or argument cannot be used. The message says where and why."""
