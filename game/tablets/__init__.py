"""Tablets and Chromebooks as seats of the arcade. docs/tablets.md explains the design."""
