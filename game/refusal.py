"""The exception whose message is meant for the user."""


class Refusal(Exception):
    """A request that Recreo turns down. The message names the cause, in the user's language."""
