"""One tick of a game: input, handlers, timers, the camera and the draw list. No pygame."""
