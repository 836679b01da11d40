"""Tablets and Chromebooks as seats of the arcade. docs/programmers/tablets.md explains the design."""
