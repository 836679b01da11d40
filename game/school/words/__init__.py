"""Word lists, dictionaries and the filter of rude words."""
