"""Rows on their way to and from other PCs: copies, and the feed for linked PCs."""
