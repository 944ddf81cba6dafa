"""A device, and the precisions that it runs fast."""

from dataclasses import dataclass

import torch

from fictional_voices.encoders.transformer.inference.device import choose_device


@dataclass(frozen=True)
class Hardware:
    device: str
    precision: str

    @property
    def kind(self) -> str:
        """cuda, for the device cuda:1."""
        return self.device.partition(":")[0]

    @property
    def dtype(self) -> torch.dtype:
        """Of the states between matrix products."""
        dtype: torch.dtype = torch.float32 if self.int8 else getattr(torch, self.precision)
        return dtype

    @property
    def int8(self) -> bool:
        return self.precision == "int8"

    @property
    def batch_tokens(self) -> int:
        """A processor wants activations that fit its cache; a GPU wants large batches."""
        return 512 if self.int8 else {"cpu": 1024, "mps": 8192, "cuda": 65536}[self.kind]


def hardware_choices(precision: str = "auto") -> list[Hardware]:
    """Fastest first. `half` is `auto` without int8."""
    device = choose_device()
    if device != "cpu":
        fast = [] if device == "mps" else ["float16"]
    else:
        # Without its instructions a precision is emulated, and slower than float32.
        has = torch.cpu.get_capabilities().get
        native = {
            # With AMX, bfloat16 products are so fast that rounding to 8 bits may not pay.
            "int8": has("avx2") and not has("amx_bf16"),
            "bfloat16": has("avx512_bf16") or has("amx_bf16"),
        }
        fast = [name for name in native if native[name]]
    if precision in ("auto", "half"):
        allowed = [name for name in fast if name != "int8" or precision == "auto"]
        return [Hardware(device, name) for name in (*allowed, "float32")]
    return [Hardware("cpu" if precision == "int8" else device, precision)]
