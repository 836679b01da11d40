"""Syncing through a sealed folder, on a shared drive or a stick."""
