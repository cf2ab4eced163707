"""Make graphs int8, and smooth the encoder's activations first (Xiao et al. 2023, SmoothQuant).

Dynamic quantization gives a whole input one scale, so a few large channels leave little
precision for the rest. Shrinking those channels, and growing their weights to match, changes
nothing in float32 and lowers the error in int8.
"""

import copy
import logging
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ..encoder import sessions  # noqa: F401 (turns telemetry off before ONNX Runtime loads)
from ..encoder.windows import Window

# isort: split
from onnxruntime.quantization import QuantType, quantize_dynamic

# How much of a channel's excess moves into the weights.
SMOOTHING = 0.5


class _Smoothed(nn.Module):
    def __init__(self, linear: nn.Linear, scales: Tensor) -> None:
        super().__init__()
        self.linear = linear
        self.shrink = nn.Parameter(1 / scales)
        linear.weight.data *= scales

    def forward(self, inputs: Tensor) -> Tensor:
        return self.linear(inputs * self.shrink)


def smooth(transformer: Any, samples: Iterable[Window]) -> Any:
    """A copy of the model, smoothed by the largest activations that these windows cause."""
    transformer = copy.deepcopy(transformer).cpu().eval()
    peaks: dict[str, Tensor] = {}

    def record(name: str, module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peak = inputs[0][0].abs().amax(dim=0)
        peaks[name] = torch.maximum(peak, peaks.get(name, peak))

    layers = transformer.encoder
    linears = {name: m for name, m in layers.named_modules() if isinstance(m, nn.Linear)}
    hooks = [m.register_forward_pre_hook(partial(record, name)) for name, m in linears.items()]
    with torch.no_grad():
        for window in samples:
            ids, types = torch.tensor(window.ids[None]), torch.tensor(window.types[None])
            transformer(input_ids=ids, token_type_ids=types)
    for hook in hooks:
        hook.remove()
    for name, peak in peaks.items():
        scales = (peak / peak.median()).clamp(min=1) ** SMOOTHING
        layers.set_submodule(name, _Smoothed(linears[name], scales))
    return transformer


def _is_news(record: logging.LogRecord) -> bool:
    """ONNX Runtime advises pre-processing for every graph, and these need none."""
    return "pre-processing before quantization" not in record.getMessage()


def quantize(graph: bytes) -> bytes:
    logging.root.addFilter(_is_news)
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        source.write_bytes(graph)
        quantize_dynamic(
            source,
            target,
            # Not Conv: older releases of ONNX Runtime cannot run it with these weights.
            op_types_to_quantize=["MatMul", "LSTM", "Gather"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            # Seven bits: on processors without VNNI, products of full bytes saturate.
            reduce_range=True,
        )
        return target.read_bytes()
