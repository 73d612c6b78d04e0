"""Whisper in PyTorch. The publisher's weights stay frozen, and each matrix learns a low-rank change."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.speech.models.whisper_convert import Weights

_HEAD = 64


class _Stack(nn.Module):
    def __init__(self, weights: Weights, side: str, rank: int) -> None:
        super().__init__()
        self._side = side
        self.frozen = {
            name.removeprefix(f"{side}."): torch.tensor(value).flatten(min(1, value.ndim - 1))
            for name, value in weights.items()
            if name.startswith(f"{side}.")
        }
        self.layers = [f"layers.{index}" for index in range(sum(name.endswith(".fc1.weight") for name in self.frozen))]
        self.changes = {}
        for name, value in self.frozen.items():
            if rank and value.dim() == 2 and "embed" not in name:
                rows, columns = value.shape
                up, down = torch.zeros(rows, rank), torch.randn(rank, columns) / (3 * columns) ** 0.5
                self.changes[name.removesuffix(".weight")] = nn.Parameter(up), nn.Parameter(down)
        self.learnt = nn.ParameterList(part for pair in self.changes.values() for part in pair)

    def halve(self) -> None:
        """For autocast, which would otherwise convert each frozen matrix at every step."""
        for name, value in self.frozen.items():
            if value.dim() == 2 and "positions" not in name:
                self.frozen[name] = value.bfloat16()

    def linear(self, x: Tensor, name: str) -> Tensor:
        stock = functional.linear(x, self.frozen[f"{name}.weight"], self.frozen.get(f"{name}.bias"))
        if name not in self.changes:
            return stock
        up, down = self.changes[name]
        return torch.addmm(stock.flatten(0, 1), x.flatten(0, 1) @ down.T, up.T).view_as(stock)

    def norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], self.frozen[f"{name}.weight"], self.frozen[f"{name}.bias"])

    def attend(self, x: Tensor, source: Tensor, name: str, causal: bool = False) -> Tensor:
        parts = (self.linear(each, f"{name}.{part}_proj") for each, part in ((x, "q"), (source, "k"), (source, "v")))
        query, key, value = (part.unflatten(2, (-1, _HEAD)).transpose(1, 2) for part in parts)
        mixed = functional.scaled_dot_product_attention(query, key, value, is_causal=causal)
        return self.linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def feed(self, x: Tensor, layer: str) -> Tensor:
        hidden = functional.gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.linear(hidden, f"{layer}.fc2")

    def resume(self, tuning: Weights) -> None:
        """From what `export` gave, perhaps at a lower rank."""
        for name, part in self.export().items():
            part[tuple(map(slice, tuning[name].shape))] = tuning[name]

    def export(self) -> Weights:
        """As `whisper_convert` reads them."""
        return {
            f"{factor}.{self._side}.{name}.weight": part.detach().numpy()
            for name, pair in self.changes.items()
            for factor, part in zip(("up", "down"), pair, strict=True)
        }


class Encoder(_Stack):
    def __init__(self, weights: Weights, rank: int) -> None:
        super().__init__(weights, "encoder", rank)

    def forward(self, mel: Tensor) -> Tensor:
        x = mel.transpose(1, 2)
        for name, stride in (("conv1", 1), ("conv2", 2)):
            x = functional.gelu(self.linear(functional.pad(x, (0, 0, 1, 1)).unfold(1, 3, stride).flatten(2), name))
        x = x + self.frozen["embed_positions.weight"][: x.shape[1]]
        for layer in self.layers:
            own = self.norm(x, f"{layer}.self_attn_layer_norm")
            x = x + self.attend(own, own, f"{layer}.self_attn")
            x = x + self.feed(x, layer)
        return self.norm(x, "layer_norm")


class Decoder(_Stack):
    def __init__(self, weights: Weights, rank: int) -> None:
        super().__init__(weights, "decoder", rank)

    def forward(self, tokens: Tensor, wanted: Tensor, frames: Tensor, tail: Tensor) -> Tensor:
        """The logits of the next token, at the places that are `wanted`."""
        memory = torch.cat([frames, tail.expand(len(frames), -1, -1)], 1)
        embeddings, length = self.frozen["embed_tokens.weight"], tokens.shape[1]
        x = embeddings[tokens] + self.frozen["embed_positions.weight"][:length]
        for layer in self.layers:
            own = self.norm(x, f"{layer}.self_attn_layer_norm")
            x = x + self.attend(own, own, f"{layer}.self_attn", causal=True)
            x = x + self.attend(self.norm(x, f"{layer}.encoder_attn_layer_norm"), memory, f"{layer}.encoder_attn")
            x = x + self.feed(x, layer)
        return functional.linear(self.norm(x[wanted], "layer_norm"), embeddings)
