"""Discovery and links. `ports` is what the shell sees, and `lan` is the real thing."""
