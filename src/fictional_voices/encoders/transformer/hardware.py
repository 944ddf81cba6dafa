"""Choose the device and the precision."""

from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class Hardware:
    device: str
    precision: str

    @property
    def dtype(self) -> torch.dtype:
        dtype: torch.dtype = getattr(torch, self.precision)
        return dtype

    @property
    def batch_tokens(self) -> int:
        """A processor wants activations that fit its cache; a GPU wants large batches."""
        return {"cpu": 1024, "mps": 8192, "cuda": 65536}[self.device]


def choose_hardware(precision: str = "auto") -> Hardware:
    if torch.cuda.is_available():
        device, fastest = "cuda", "float16"
    elif torch.backends.mps.is_available():
        device, fastest = "mps", "float32"
    else:
        # Without these instructions bfloat16 is emulated, and slower than float32.
        features = torch.cpu.get_capabilities()
        native = features.get("avx512_bf16") or features.get("amx_bf16")
        device, fastest = "cpu", "bfloat16" if native else "float32"
    return Hardware(device, fastest if precision == "auto" else precision)
