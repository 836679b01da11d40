"""Players and their classes: who is who, what they are called, and how they sign in."""
