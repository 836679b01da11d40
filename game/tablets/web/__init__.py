"""What a browser can reach: the page, and an encrypted WebSocket."""
