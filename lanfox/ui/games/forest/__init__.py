"""The Fox in the Forest, on the screen and in words."""
