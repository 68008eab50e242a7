"""Reading the data files that users hand over, with errors that name the file and line."""
