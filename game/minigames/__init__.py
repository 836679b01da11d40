"""The games, a folder each, and the contract between them and the shell."""
