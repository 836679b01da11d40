"""What a school means: its events and rounds, with a folder for each other subject. Needs no pygame."""
