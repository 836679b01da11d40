"""Finding pupils and their classes in the lists that schools export."""
