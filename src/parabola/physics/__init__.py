"""The simulation. Nothing here reads a file, a clock or a screen."""
