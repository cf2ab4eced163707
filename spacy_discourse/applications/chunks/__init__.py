"""Chunks for retrieval, cut where little is severed."""
