"""2D games of motion, with physics that agrees with the textbook."""
