"""The teacher's side of tablets: the code to scan, and who has come in."""
