"""The Hall screen card: rankings for the projector, live races and finals."""
