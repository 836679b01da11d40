"""Sockets, keys, and the messages that travel over them."""
