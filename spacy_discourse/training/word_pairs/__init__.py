"""Training the `word_pairs` method: mining labelled pairs, and three learners."""
