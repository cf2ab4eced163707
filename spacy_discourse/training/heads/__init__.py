"""The heads, as PyTorch modules with their losses."""
