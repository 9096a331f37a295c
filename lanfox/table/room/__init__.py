"""Keeping laptops together from lobby to game and back. Only the two shells do I/O."""
