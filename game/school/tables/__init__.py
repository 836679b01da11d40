"""Reading and writing spreadsheets and delimited text."""
