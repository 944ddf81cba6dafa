"""Choosing the device, on a machine whose GPU is a stand-in."""

import pytest
import torch

from fictional_voices import VoicesError
from fictional_voices.encoders.transformer.inference import device
from fictional_voices.encoders.transformer.inference.hardware import hardware_choices
from fictional_voices.encoders.transformer.plain import PlainModel

NO_KERNEL = "CUDA error: no kernel image is available for execution on the device"


@pytest.fixture
def gpu(monkeypatch):
    ones = torch.ones

    def fit(works):
        def on_device(*shape, device=None, **options):
            if str(device).startswith("cuda") and not works:
                raise RuntimeError(f"{NO_KERNEL}\nMore about it.")
            return ones(*shape, **options)

        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        monkeypatch.setattr(torch, "ones", on_device)

    monkeypatch.delenv("VOICES_DEVICE", raising=False)
    device._best.cache_clear()
    yield fit
    device._best.cache_clear()


def test_a_gpu_that_torch_cannot_drive_gives_way_to_the_processor(gpu, checkpoints, capsys):
    settings = PlainModel(model=str(checkpoints.plain("bert")), precision="float32")
    gpu(works=False)
    for _ in range(2):
        assert settings.build().encode(["Aye."]).shape == (1, 32)
    assert capsys.readouterr().err.count(f"({NO_KERNEL}), so the processor is used") == 1


@pytest.mark.parametrize(
    ("asked", "chosen", "batch"),
    [("", "cuda", 65536), ("CPU", "cpu", 1024), ("cuda:1", "cuda:1", 65536)],
)
def test_the_device_can_be_chosen(gpu, monkeypatch, asked, chosen, batch):
    gpu(works=True)
    monkeypatch.setenv("VOICES_DEVICE", asked)
    last = hardware_choices()[-1]
    assert (last.device, last.batch_tokens) == (chosen, batch)


@pytest.mark.parametrize(("asked", "why"), [("cuda", "no kernel image"), ("gpu", "expected cpu")])
def test_a_choice_that_cannot_be_had_is_an_error(gpu, monkeypatch, asked, why):
    gpu(works=False)
    monkeypatch.setenv("VOICES_DEVICE", asked)
    with pytest.raises(VoicesError, match=why):
        hardware_choices()
