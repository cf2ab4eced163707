"""The analysis as a page, and the tree as a drawing."""
