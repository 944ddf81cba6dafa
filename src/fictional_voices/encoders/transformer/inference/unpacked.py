"""Any architecture, through its own forward pass, a group of equally long quotes at a time."""

import torch
from torch import Tensor

from fictional_voices.encoders.transformer.inference.hardware import Hardware
from fictional_voices.encoders.transformer.inference.network import Network


class UnpackedModel:
    def __init__(self, network: Network, hardware: Hardware) -> None:
        model = network.model
        self._last = model.config.num_hidden_layers
        if model.config.is_encoder_decoder:
            model = model.get_encoder()
        self._model, self._hardware = model.to(hardware.device), hardware
        self._wanted = network.depths

    def __call__(self, groups: list[Tensor]) -> list[Tensor]:
        hardware = self._hardware
        # Autocast leaves norms and rotary angles in float32, which an unknown model may need.
        with torch.autocast(hardware.kind, hardware.dtype, hardware.precision != "float32"):
            return [self._states(ids) for ids in groups]

    def _states(self, ids: Tensor) -> Tensor:
        output = self._model(
            input_ids=ids, attention_mask=torch.ones_like(ids), output_hidden_states=True
        )
        states = [
            output.last_hidden_state if depth == self._last else output.hidden_states[depth]
            for depth in self._wanted
        ]
        return torch.cat(states, dim=-1).float()
