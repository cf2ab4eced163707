"""The corpora: fetching, converting and mixing them, and their terms."""
