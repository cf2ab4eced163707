"""The `rules` methods: classic algorithms over a dependency parse and a lexicon."""
