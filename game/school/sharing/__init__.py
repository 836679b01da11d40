"""Rows on their way to and from other PCs: event files, and the feed for linked PCs."""
