"""ONNX Runtime sessions that are safe to use across forks."""

import os

# The official builds send telemetry unless this is set before the import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()


def open_session(graph: bytes, *, keeps_memory: bool) -> onnxruntime.InferenceSession:
    """A session that computes in the calling thread.

    With no thread pool of its own it survives a fork, and its results do not depend on the
    number of cores. Callers use several cores by running it from several threads.
    """
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # An arena saves page faults, but stays as large as the longest input needed.
    options.enable_cpu_mem_arena = keeps_memory
    # This would keep a plan for every length.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        # The fused kernel is not vectorised, and slows the whole encoder by a fifth.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
