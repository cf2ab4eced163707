"""One module for each file format or corpus."""
