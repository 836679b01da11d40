"""What a teacher hands out: the workbook, diplomas and sheets to print."""
