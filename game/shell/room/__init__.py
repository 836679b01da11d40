"""What linked PCs add to the arcade. Only `alone.py` is imported on a PC by itself."""
