"""Keep the password in a camera's address out of what is shown."""

import re

HIDDEN = "***"


def without_password(value: str) -> str:
    """Cameras take a password before an @, or as a parameter of any name, so both are hidden."""
    scheme, separator, rest = value.partition("://")
    login, at_sign, location = rest.rpartition("@")
    if "=" in login:  # The @ may be part of a parameter, and then what follows it is secret too.
        return scheme + separator + HIDDEN
    location = re.sub(r"([?=]).+", rf"\1{HIDDEN}", location)
    return scheme + separator + (HIDDEN + at_sign if at_sign else "") + location
