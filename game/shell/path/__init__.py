"""The path of skills in the lobby, and all else that the lobby shows of a player's progress."""
