"""Reads and writes the files of a teacher's own questions."""
