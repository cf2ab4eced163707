"""The encoder's input: words, their layout, and windows of word pieces."""
