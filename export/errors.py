"""What can go wrong in getting a checkpoint. Apart from the rest, so that catching these imports nothing heavy."""


class CheckpointError(Exception):
    """The files are not a complete checkpoint of the family that is wanted."""


class UnknownModelError(Exception):
    """The hub has no model of this name that is open to us."""


class NetworkError(Exception):
    """The hub could not be reached, or the connection broke."""


class ProxyError(NetworkError):
    """Likewise, on a system that is set to use a proxy."""
