"""The screens around every game, from the welcome to the results."""
