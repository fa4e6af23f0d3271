"""Reviews -> clauses -> named groups of complaints and praise."""
