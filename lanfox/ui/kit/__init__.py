"""What a screen is drawn with: cells, a canvas, a theme, widgets, and the shape of a game's view."""
