"""The Train page: upload, train, audit, correct, and train again."""
