"""How much of a file the page takes. It says so before torch has loaded."""

MAX_ROWS = 100_000
MAX_BYTES = 150_000_000  # of all columns, unpacked
TOO_LARGE = (
    f"The page takes up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB. "
    "For more, use the command: han predict FILE -o results.csv"
)
