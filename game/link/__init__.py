"""Linked PCs: one main PC and its stations, by network or through a folder. Needs no pygame."""
