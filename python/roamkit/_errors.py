"""What Roam raises and warns of."""


class RoamError(Exception):
    """Roam could not do what was asked."""

    __module__ = "roamkit"


class InputError(RoamError, ValueError):
    """The data, an argument or a model of your own cannot be used. The message says why."""

    __module__ = "roamkit"


class Note(UserWarning):
    """Something that Roam assumed or left out. A result's notes has them all."""

    __module__ = "roamkit"
