"""What a school means: its events and rounds, and a folder for each other subject. No pygame."""
