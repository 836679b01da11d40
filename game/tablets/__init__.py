"""Tablets and Chromebooks as seats of the arcade. docs/teachers/tablets.md explains the design."""
