"""How much of a file the page takes. It says so before torch has loaded."""

MAX_ROWS = 100_000
MAX_BYTES = 150_000_000  # of all columns, unpacked
