import pytest
import yaml

from fictional_voices import VoicesError
from fictional_voices.pipeline.defaults import TEMPLATE
from fictional_voices.pipeline.params import load_params


@pytest.mark.parametrize(
    ("section", "entry", "message"),
    [
        ("encoders", {"words": 5}, "encoders.x: needs the key 'family'"),
        ("encoders", {"family": "detla"}, "encoders.x: unknown family 'detla'; did you mean"),
        ("encoders", {"family": "delta", "wrods": 5}, "encoders.x: unknown key 'wrods'"),
        ("encoders", {"family": "delta", "words": 0}, "encoders.x.words: Input should be greater"),
        ("encoders", {"family": "ngram", "sizes": [1, "a"]}, "encoders.x.sizes.1: Input should"),
        ("encoders", {"family": "luar"}, "encoders.x.model: Field required"),
        ("experiments", {"split": "half", "fraction": 2}, "experiments.x.fraction: Input should"),
        ("experiments", {}, "experiments.x: needs the key 'split'"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, section, entry, message):
    params = yaml.safe_load((TEMPLATE / "params.yaml").read_text())
    params[section]["x"] = entry
    (tmp_path / "params.yaml").write_text(yaml.safe_dump(params))
    with pytest.raises(VoicesError, match=f"params.yaml: {message}"):
        load_params(tmp_path / "params.yaml")
