"""The kinds of question. Each is a function from a few numbers to a `Question` and its working."""
