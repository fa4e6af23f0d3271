"""A file's report: slices, dates, and the HTML document."""
