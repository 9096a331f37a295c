"""Fox & Chicken, drawn and told."""
