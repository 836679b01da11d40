"""What a teacher has set, as a pupil meets it."""
