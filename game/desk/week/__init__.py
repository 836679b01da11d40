"""This week: what a teacher sets for a class, and how the class is getting on."""
