"""Small random checkpoints with the real architectures, file layouts and tensor names."""

import json

import torch
import transformers
from safetensors.torch import save_file
from tokenizers import ByteLevelBPETokenizer

SIZE = {
    "hidden_size": 32,
    "num_hidden_layers": 3,
    "num_attention_heads": 4,
    "intermediate_size": 64,
    "max_position_embeddings": 200,
    "pad_token_id": 1,
    "bos_token_id": 0,
    "eos_token_id": 2,
    "initializer_range": 0.3,  # large, so that a mistake anywhere shows in the output
}


class Checkpoints:
    def __init__(self, folder, texts):
        self.folder = folder
        pieces = ByteLevelBPETokenizer()
        special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
        pieces.train_from_iterator(texts, 500, special_tokens=special, show_progress=False)
        model = json.loads(pieces.to_str())["model"]
        merges = [tuple(pair) for pair in model["merges"]]
        self.tokenizer = transformers.RobertaTokenizer(vocab=model["vocab"], merges=merges)

    def config(self, kind, **changes):
        extra = {"cls_token_id": 0, "sep_token_id": 2} if kind == "modernbert" else {}
        sizes = SIZE | {"vocab_size": len(self.tokenizer)} | extra | changes
        return transformers.AutoConfig.for_model(kind, **sizes)

    def plain(self, kind, head=transformers.AutoModel):
        path = self.folder / f"{kind}-{head.__name__}"
        if not path.exists():
            torch.manual_seed(0)
            model = head.from_config(self.config(kind))
            for name, parameter in model.named_parameters():
                if "bias" in name or "norm" in name.lower():
                    parameter.data += 0.2 * torch.randn_like(parameter)
            model.save_pretrained(path)
            self.tokenizer.save_pretrained(path)
        return path

    def sentence(self, kind, pooling="mean", dense=False, prompt=None, safetensors=True):
        from sentence_transformers import SentenceTransformer
        from sentence_transformers.sentence_transformer import modules

        path = self.folder / f"st-{kind}-{pooling}-{dense}-{bool(prompt)}-{safetensors}"
        if not path.exists():
            parts = [
                modules.Transformer(str(self.plain(kind))),
                modules.Pooling(32, pooling, include_prompt=False),
                *([modules.Dense(32, 16)] if dense else []),
            ]
            prompts = (
                {"prompts": {"query": prompt}, "default_prompt_name": "query"} if prompt else {}
            )
            model = SentenceTransformer(modules=parts, device="cpu", **prompts)
            model.save(str(path), create_model_card=False)
            if not safetensors:
                (path / "model.safetensors").unlink()
                torch.save(model[0].auto_model.state_dict(), path / "pytorch_model.bin")
        return path

    def luar(self):
        path = self.folder / "luar"
        if not path.exists():
            backbone = transformers.AutoModel.from_pretrained(self.plain("roberta"))
            write_luar(path, backbone, self.tokenizer, width=16)
        return path


def write_luar(path, backbone, tokenizer, width, nested=True):
    torch.manual_seed(0)
    linear = torch.nn.Linear(backbone.config.hidden_size, width)
    network = torch.nn.ModuleDict({"transformer": backbone, "linear": linear})
    tokenizer.save_pretrained(path)
    save_file(network.state_dict(), path / "model.safetensors")
    config = {
        "model_type": "LUAR",
        "embedding_size": width,
        "auto_map": {"AutoConfig": "config.LUARConfig", "AutoModel": "model.LUAR"},
        **({"backbone_config": backbone.config.to_dict()} if nested else {}),
    }
    (path / "config.json").write_text(json.dumps(config))
    for module in ("config.py", "model.py"):
        (path / module).write_text("raise SystemExit('hub code was run')")
