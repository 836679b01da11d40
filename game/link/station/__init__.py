"""A station: finding its main PC, syncing with it, and reporting who plays."""
