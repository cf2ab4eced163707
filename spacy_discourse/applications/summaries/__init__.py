"""Extractive summaries that read on their own."""
