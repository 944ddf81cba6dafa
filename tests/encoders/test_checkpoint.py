import hashlib

import huggingface_hub
import pytest

from fictional_voices import VoicesError
from fictional_voices.encoders.transformer.checkpoint import find_checkpoint

WEIGHTS, COMMIT = b"the weights", "a" * 40


@pytest.fixture(params=["blob", "shared store"])
def hub(tmp_path, monkeypatch, request):
    """Lays files out as the hub's client does. Each download takes the next of these bodies."""
    bodies, folder = [], tmp_path / COMMIT
    blob = tmp_path / hashlib.sha256(WEIGHTS).hexdigest()
    stored = blob if request.param == "blob" else tmp_path / ("b" * 64)
    folder.mkdir()
    (folder / "config.json").write_text("{}")

    def download(*arguments, **options):
        if not blob.exists():
            stored.write_bytes(bodies.pop(0))
            if stored != blob:
                blob.symlink_to(stored)
            (folder / "model.safetensors").symlink_to(blob)
        return str(folder)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    monkeypatch.setattr(huggingface_hub.constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return bodies


@pytest.mark.parametrize("revision", [None, COMMIT])
@pytest.mark.parametrize("damaged", [WEIGHTS.upper(), WEIGHTS[:4]])
def test_damaged_weights_are_refused_and_a_rerun_mends_them(hub, revision, damaged):
    hub += [damaged, WEIGHTS]
    with pytest.raises(VoicesError, match=r"model\.safetensors of some/model arrived damaged"):
        find_checkpoint("some/model", revision)
    folder = find_checkpoint("some/model", revision).folder
    assert (folder / "model.safetensors").read_bytes() == WEIGHTS
