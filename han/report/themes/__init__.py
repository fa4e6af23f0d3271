"""Reviews -> clauses -> vectors -> named groups of complaints and praise."""
