"""Tablets and Chromebooks as seats of the arcade: see docs/programmers/tablets.md."""
