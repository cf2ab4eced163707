"""The `word_pairs` method: relations between sentences, learned from raw text."""
