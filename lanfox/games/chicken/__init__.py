"""Fox & Chicken."""
