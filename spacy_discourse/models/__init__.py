"""Prediction from the networks, the same code for PyTorch and for ONNX."""
