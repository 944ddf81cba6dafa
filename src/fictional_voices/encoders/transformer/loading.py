"""Load a checkpoint with transformers, and refuse one that would run code or lacks weights."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pickle import UnpicklingError
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from fictional_voices.encoders.transformer.checkpoint import Checkpoint
from fictional_voices.errors import VoicesError

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@contextmanager
def loading(checkpoint: Checkpoint) -> Iterator[None]:
    try:
        yield
    except UnpicklingError:
        raise VoicesError(f"{checkpoint.name} has weights that are not plain tensors") from None
    except (OSError, ValueError, RuntimeError, KeyError, ImportError, SafetensorError) as error:
        if "trust_remote_code" in str(error):
            raise VoicesError(_needs_code(checkpoint)) from None
        cause = str(error).strip().split("\n")[0][:200]
        raise VoicesError(f"cannot load {checkpoint.name}: {cause}") from None


def require_plain(checkpoint: Checkpoint, subfolder: str) -> None:
    config = checkpoint.read_json(f"{subfolder or '.'}/config.json")
    if config.get("model_type") == "LUAR":
        raise VoicesError(f"{checkpoint.name} is a LUAR checkpoint: give it `family: luar`")
    # With a familiar model_type, transformers would quietly run its own class instead.
    if "AutoModel" in config.get("auto_map", {}):
        raise VoicesError(_needs_code(checkpoint))


def is_all_loaded(model: Any) -> bool:
    """transformers marks each tensor that came from the files."""
    return all(getattr(tensor, "_is_hf_initialized", False) for tensor in model.parameters())


def load_model(checkpoint: Checkpoint, subfolder: str = "") -> Any:
    require_plain(checkpoint, subfolder)
    with loading(checkpoint):
        model, report = transformers.AutoModel.from_pretrained(
            checkpoint.folder / subfolder,
            dtype=torch.float32,
            trust_remote_code=False,
            weights_only=True,
            output_loading_info=True,
        )
    unused = ("pooler.", "decoder.") if model.config.is_encoder_decoder else ("pooler.",)
    refuse(checkpoint, "lacks", (k for k in report["missing_keys"] if not k.startswith(unused)))
    return model


def load_tokenizer(checkpoint: Checkpoint, config: Any = None) -> Any:
    with loading(checkpoint):
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            checkpoint.folder, config=config, trust_remote_code=False
        )
    return require_vocabulary(checkpoint, tokenizer)


def require_vocabulary(checkpoint: Checkpoint, tokenizer: Any) -> Any:
    """Without its files, a tokenizer loads all the same and reads every word as unknown."""
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise VoicesError(f"{checkpoint.name} has no tokenizer files")
    return tokenizer


def refuse(checkpoint: Checkpoint, problem: str, tensors: Iterable[str]) -> None:
    names = sorted(tensors)
    if names:
        more = f" and {len(names) - 1} more" if len(names) > 1 else ""
        raise VoicesError(f"{checkpoint.name} {problem} the tensor {names[0]}{more}")


def _needs_code(checkpoint: Checkpoint) -> str:
    return (
        f"{checkpoint.name} needs code from the model hub, which is never run here. If you "
        "trust that code, wrap the model in a class of your own (`family: python`)."
    )
