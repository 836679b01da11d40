"""Readers of the files that teachers bring: class lists, word lists and questions."""
