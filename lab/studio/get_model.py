"""Makes the studio's model: gets SmolLM2, adds the adapter to it, and writes one GGUF file of 8-bit weights."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  It teaches NumPy the bfloat16 that the weights are stored in.
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file

BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
ADAPTER = Path(__file__).parent / "adapter"
SHORTHAND_KEY = "neuralengine.studio.shorthand"  # The studio looks for it.

Weights = dict[str, NDArray[Any]]


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def folder_of(base: str) -> Path:
    """The folder of that name, or else the hub's model of that name, downloaded unless it has been."""
    if Path(base).is_dir():
        return Path(base)
    if base.startswith((".", "/")):
        raise FileNotFoundError(f"{base} is not a folder")
    plans = [hf_hub_download(base, name, dry_run=True) for name in FILES]
    if size := sum(plan.file_size for plan in plans if plan.will_download):
        print(f"Downloading {base} from Hugging Face: {size / 1e6:,.0f} MB", file=sys.stderr)
    return [Path(hf_hub_download(base, name)) for name in FILES][0].parent


def changes_of(adapter: Path, weights: Weights) -> Callable[[str], Any]:
    """What the adapter adds to the weight of a given name."""
    config = read_json(adapter / "adapter_config.json")
    factors = {
        name.removeprefix("base_model.model."): factor.astype(np.float32)
        for name, factor in load_file(adapter / "adapter_model.safetensors").items()
    }
    pairs = {
        name.replace(".lora_A", ""): (factors[name.replace("_A", "_B")], a)
        for name, a in factors.items()
        if "_A" in name
    }
    if any(name not in weights or weights[name].shape != (len(b), a.shape[1]) for name, (b, a) in pairs.items()):
        raise ValueError(f"the adapter does not fit this model, as it is made for {BASE}; --no-adapter leaves it out")
    return lambda name: np.matmul(*pairs[name]) * (config["lora_alpha"] / config["r"]) if name in pairs else 0


def add_architecture(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def with_rotary_pairs_adjacent(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """Transformers pairs row i of a head with row i + half; llama.cpp pairs neighbours."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def convert(folder: Path, adapter: Path | None, output: Path) -> None:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise FileNotFoundError(f"{folder} has no {', '.join(missing)}")
    config = read_json(folder / "config.json")
    if config.get("model_type") != "llama" or config.get("vocab_size") != 49152:
        raise ValueError(f"{folder} is not a SmolLM2 model; give the studio any other as a GGUF file")
    weights = load_file(folder / "model.safetensors")
    change_of = changes_of(adapter, weights) if adapter else lambda _: 0

    unfinished = output.with_name(output.name + ".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    if adapter:
        writer.add_bool(SHORTHAND_KEY, True)
    add_architecture(writer, config)
    add_tokenizer(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, stored in weights.items():
        weight = stored.astype(np.float32) + change_of(name)
        if (projection := name.split(".")[-2]) in heads:
            weight = with_rotary_pairs_adjacent(weight, heads[projection])
        kind = gguf.GGMLQuantizationType.Q8_0 if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(
            str(names.get_name(name, try_suffixes=[".weight"])), gguf.quantize(weight, kind), raw_dtype=kind
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.replace(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the .gguf file to write")
    parser.add_argument("--base", default=BASE, help="a name on Hugging Face, or a folder (default: %(default)s)")
    parser.add_argument("--adapter", type=Path, default=ADAPTER, help="the folder of another adapter")
    parser.add_argument(
        "--no-adapter", dest="adapter", action="store_const", const=None, help="convert the base as it is"
    )
    options = parser.parse_args()
    if options.output.suffix != ".gguf":
        parser.error("the output's name must end in .gguf")
    try:
        options.output.parent.mkdir(parents=True, exist_ok=True)
        folder = folder_of(options.base)
        print(f"Converting it to {options.output}", file=sys.stderr)
        convert(folder, options.adapter, options.output)
    except Exception as error:  # The hub's client, its HTTP library and safetensors each have their own.
        sys.exit(f"cannot make a model from {options.base}: {error}")


if __name__ == "__main__":
    main()
