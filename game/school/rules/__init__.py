"""Pure functions of a school's values. None of them touches the database."""
