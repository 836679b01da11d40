"""The one kind of error that is meant for people to read."""


class Refusal(Exception):
    """Something we will not do. The message names the cause, in the user's language."""
