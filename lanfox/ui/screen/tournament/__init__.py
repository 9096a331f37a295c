"""A tournament's own pages: the standings, the tables, the bracket and the podium."""
