"""The stickers that a player has earned, and the page that shows them."""
