"""Serving a game to laptops without a seat, and following one without a seat."""
