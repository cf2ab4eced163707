"""Metrics. Each counts one document at a time, so that documents can be resampled."""
