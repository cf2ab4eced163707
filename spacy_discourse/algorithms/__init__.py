"""Decoders and classic algorithms, as plain functions over arrays."""
