"""The model of talk: a small sentence encoder, with a score for each act and a tag for each word."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import BertModel

BASE = "sentence-transformers/all-MiniLM-L6-v2"


class Network(nn.Module):
    def __init__(self, labels: Sequence[str], tags: Sequence[str], half: bool) -> None:
        super().__init__()
        self.encoder = BertModel.from_pretrained(
            BASE,
            add_pooling_layer=False,
            hidden_dropout_prob=0.1,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        # Words that no sentence has then keep their places among those that one has.
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.whole, self.anywhere = nn.Linear(width, len(labels)), nn.Linear(width, len(labels))
        self.tagger = nn.Linear(width, len(tags) + 1)
        nn.init.constant_(self.whole.bias, -4.5)
        kinds = [label.partition("=")[0] if "=" in label else "" for label in labels]
        self.is_value = torch.tensor([bool(kind) for kind in kinds])
        self.rivals = torch.tensor([[kind == other for other in kinds] for kind in kinds])
        self.labels, self.tags, self.temperature, self._half = labels, tags, 1.0, half

    def scores(self, ids: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        """For each kind a logit, for each value a log chance among its rivals, and logits for each token."""
        real = (ids > 0)[..., None]
        hidden = self.encoder.embeddings(input_ids=ids, token_type_ids=marks)
        padding = (~real).transpose(1, 2)[:, None] * -1e4
        with torch.autocast("cpu", enabled=self._half and self.training):
            for layer in self.encoder.encoder.layer:
                hidden = layer(hidden, padding)
        # An act may show in the sentence as a whole, or in a word or two of a long one.
        scores = self.whole((hidden * real).sum(1) / real.sum(1)) + (self.anywhere(hidden) - 1e4 * ~real).amax(1)
        scores = scores / self.temperature
        among = scores - (scores[:, None] - 1e4 * ~self.rivals).logsumexp(2)
        return torch.where(self.is_value, among, scores), self.tagger(hidden)

    def forward(self, ids: Tensor, marks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        scores, tokens = self.scores(ids, marks)
        chances = torch.where(self.is_value, scores.exp(), scores.sigmoid())
        return chances, tokens[..., :-1].softmax(-1), tokens[..., -1].sigmoid()

    def write(self, file: Path, vocabulary: Sequence[str]) -> None:
        """With eight-bit weights, and the names of its inputs and outputs."""
        ids = torch.ones(1, 5, dtype=torch.long)
        with tempfile.TemporaryDirectory() as folder:
            full, axes = Path(folder, "full.onnx"), {"ids": {1: "tokens"}, "marks": {1: "tokens"}}
            torch.onnx.export(self.eval(), (ids, ids * 0), full, input_names=[*axes], dynamic_axes=axes, dynamo=False)
            # The full range overflows on processors without VNNI.
            quantize_dynamic(full, file, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        model = onnx.load(file)
        names = {"labels": self.labels, "tags": self.tags, "vocabulary": vocabulary}
        onnx.helper.set_model_props(model, {"names": json.dumps(names, separators=(",", ":"))})
        onnx.save(model, file)
