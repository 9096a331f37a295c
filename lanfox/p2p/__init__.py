"""Links by key, signed presence and finding each other: the same for tables and tournaments."""
