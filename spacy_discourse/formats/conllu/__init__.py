"""CoNLL-U, with GUM's `Discourse`, `PDTB` and `Entity` fields."""
