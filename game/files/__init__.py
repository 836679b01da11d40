"""Readers of the files that teachers bring: class lists and word lists."""
