"""What can go wrong in storage, free of any driver's own exception types."""


class StorageError(Exception):
    """The database cannot be used. The message tells a host why."""


class Conflict(Exception):
    """Someone else wrote first. Nothing was stored: read again and decide again."""
