"""What a player collects: stickers, a speed rank, and the things that stars buy."""
