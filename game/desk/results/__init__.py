"""The Results card: who needs help with what, and the report."""
