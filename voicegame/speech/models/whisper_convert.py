"""Converts a Whisper checkpoint in safetensors to ctranslate2's int8 format, with numpy alone.

Run as `python -m voicegame.speech.models.whisper_convert CHECKPOINT_FOLDER NEW_FOLDER [TUNING]`.
"""

import errno
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file

from voicegame.speech.recognition.whisper_model import TAIL

Weights = dict[str, NDArray[np.float32]]


def read_safetensors(path: Path) -> Weights:
    return {
        name.removeprefix("model."): array.astype(np.float32, copy=False) for name, array in load_file(path).items()
    }


def _read_tuning(path: Path) -> Weights:
    with np.load(path) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}


def _linear(spec: Any, weights: Weights, *names: str) -> None:
    """Several layers that read the same input are stacked into one. Whisper's keys have no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    spec.weight = np.concatenate(matrices)
    spec.bias = np.concatenate(
        [weights.get(f"{name}.bias", np.zeros(len(m), np.float32)) for name, m in zip(names, matrices, strict=True)]
    )


def _norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _attention(spec: Any, weights: Weights, name: str, *groups: str) -> None:
    _norm(spec.layer_norm, weights, f"{name}_layer_norm")
    for linear, group in zip(spec.linear, (*groups, "out"), strict=True):
        _linear(linear, weights, *(f"{name}.{part}_proj" for part in group.split()))


def _stack(spec: Any, weights: Weights, side: str) -> None:
    spec.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
    _norm(spec.layer_norm, weights, f"{side}.layer_norm")
    for index, layer in enumerate(spec.layer):
        name = f"{side}.layers.{index}"
        _attention(layer.self_attention, weights, f"{name}.self_attn", "q k v")
        if side == "decoder":
            _attention(layer.attention, weights, f"{name}.encoder_attn", "q", "k v")
        _norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
        _linear(layer.ffn.linear_0, weights, f"{name}.fc1")
        _linear(layer.ffn.linear_1, weights, f"{name}.fc2")


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)[:size]
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


def tuned(weights: Weights, tuning: Weights) -> Weights:
    """With the tuning's change to each matrix, which it holds as two thin factors."""
    names = [name.removeprefix("up.") for name in tuning if name.startswith("up.")]
    changes = {name: tuning[f"up.{name}"] @ tuning[f"down.{name}"] for name in names}
    return weights | {name: weights[name] + change.reshape(weights[name].shape) for name, change in changes.items()}


def convert(checkpoint: Path, folder: Path, tuning_file: Path | None = None) -> None:
    config, generation, tokenizer = (
        json.loads((checkpoint / f"{name}.json").read_bytes()) for name in ("config", "generation_config", "tokenizer")
    )
    tuning = _read_tuning(tuning_file) if tuning_file else {}
    weights = tuned(read_safetensors(checkpoint / "model.safetensors"), tuning)
    spec = WhisperSpec(*(config[f"{s}_{n}"] for s in ("encoder", "decoder") for n in ("layers", "attention_heads")))
    _stack(spec.encoder, weights, "encoder")
    _stack(spec.decoder, weights, "decoder")
    _linear(spec.encoder.conv1, weights, "encoder.conv1")
    _linear(spec.encoder.conv2, weights, "encoder.conv2")
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"].copy()
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(parents=True)
    spec.save(str(folder))
    shutil.copyfile(checkpoint / "tokenizer.json", folder / "tokenizer.json")
    if tuning:
        np.savez(folder / TAIL, tail=tuning["tail"])


if __name__ == "__main__":
    try:
        convert(*map(Path, sys.argv[1:]))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        sys.exit(errno.ENOSPC)
