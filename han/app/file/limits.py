"""How much of a file the page takes. It says so before torch has loaded."""

MAX_ROWS = 100_000
MAX_BYTES = 150_000_000  # of all columns, unpacked
KEPT_MINUTES = 30  # after its tab has gone
MOST_KEPT = 10  # tabs that have gone, of all visitors
