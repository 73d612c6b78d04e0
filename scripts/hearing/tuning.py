"""Trains the changes to the encoder and the decoder, and the tail, together.

The tuned encoder hears speech in a kitchen, and learns to give what the stock one gives for the same speech clean.
That needs no transcript, so it favours no word. The decoder learns the transcript: nothing when nobody spoke, and
"..." at the end when the speaker has broken off.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scripts.hearing.corpus import Kitchen, Take
from scripts.hearing.network import Decoder, Encoder
from voicegame.speech.audio import Audio
from voicegame.speech.models.whisper_convert import Weights
from voicegame.speech.recognition.mel import log_mel
from voicegame.speech.recognition.whisper_model import WhisperModel, levelled

TAIL_FRAMES = 32
_RANKS = {"encoder": 32, "decoder": 8}
_LEARNING_RATES = {"encoder": 1.3e-3, "decoder": 4e-4, "tail": 0.02}
# The decoder has less to learn by then, and would learn the sentences by heart.
_RESUMED_RATES = {"encoder": 8e-4, "decoder": 2.5e-4, "tail": 0.005}
_LOSSES = {"frames": 2.0, "words": 1.0}
# Steps of 10 ms in a batch.
_BATCH = 1800
_WARMING = 0.02
# What a token costs the stock decoder in a learner's mouth, even when it was said.
_ACCENT = 2.0
_REPORT_STEPS = 100


def _mels(clips: list[Audio], window: int) -> Tensor:
    return torch.from_numpy(np.stack([log_mel(levelled(clip), window) for clip in clips]))


class Tuner:
    """Several processes may train one tuner at once, each on takes of its own. They share what is learnt."""

    def __init__(self, model: WhisperModel, weights: Weights) -> None:
        self._model = model
        self._stock_encoder, self._stock_decoder = Encoder(weights, 0), Decoder(weights, 0)
        self._encoder = Encoder(weights, _RANKS["encoder"]).share_memory()
        self._decoder = Decoder(weights, _RANKS["decoder"]).share_memory()
        self._stock_tail = torch.from_numpy(model.silent_tail(TAIL_FRAMES))
        self._tail = nn.Parameter(self._stock_tail.clone()).share_memory_()
        self._rates = _LEARNING_RATES
        self._lessons: dict[int, tuple[Tensor, list[int]]] = {}
        # Nearly twice as fast where the processor has it, and far slower elsewhere.
        self._halved = "avx512_bf16" in Path("/proc/cpuinfo").read_text()
        if self._halved:
            for stack in (self._stock_encoder, self._stock_decoder, self._encoder, self._decoder):
                stack.halve()

    def resume(self, tuning: Weights) -> None:
        self._encoder.resume(tuning)
        self._decoder.resume(tuning)
        self._tail.detach().numpy()[:] = tuning["tail"]
        self._rates = _RESUMED_RATES

    def train(
        self, takes: list[Take], kitchen: Kitchen, steps: int, rng: Generator, report: Callable[[str], None]
    ) -> None:
        by_window = defaultdict(list)
        for take in takes:
            by_window[take.window].append(take)
        precision = partial(torch.autocast, "cpu", enabled=self._halved)
        with precision():
            spread = torch.cat([self._lesson([take])[0][0].float() for take in takes[::100] if take.text]).std(0)
        parts = {"encoder": self._encoder.parameters(), "decoder": self._decoder.parameters(), "tail": [self._tail]}
        groups = [{"params": list(part), "weight_decay": 0.03 * (name != "tail")} for name, part in parts.items()]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        history = defaultdict(list)
        for step in range(1, steps + 1):
            progress = (step - 0.5) / steps
            for name, group in zip(parts, optimiser.param_groups, strict=True):
                group["lr"] = self._rates[name] * min(progress / _WARMING, 1, 1.4 * (1 - progress))
            with precision():
                losses = self._losses(_batch(by_window, rng), kitchen, spread, rng)
            optimiser.zero_grad()
            sum(_LOSSES[name] * loss for name, loss in losses.items()).backward()
            for group in groups:
                nn.utils.clip_grad_norm_(group["params"], 1.0)
            optimiser.step()
            for name, loss in losses.items():
                history[name].append(loss.item())
            if step % _REPORT_STEPS == 0 or step == steps:
                means = ", ".join(f"{name} {np.mean(seen):.3f}" for name, seen in history.items())
                report(f"step {step} of {steps}: {means}")
                history.clear()

    def export(self) -> Weights:
        return self._encoder.export() | self._decoder.export() | {"tail": self._tail.detach().numpy()}

    def _lesson(self, takes: list[Take]) -> list[tuple[Tensor, list[int]]]:
        """For each take, the frames and the tokens to aim at."""
        if new := [take for take in takes if id(take) not in self._lessons]:
            encoded = self._stock_encoder(_mels([take.audio for take in new], new[0].window))
            for take, frames in zip(new, encoded, strict=True):
                tokens = self._model.tokens(f" {take.text}") if take.text else []
                said = self._broken_off(tokens, frames) if take.kind == "broken off" else tokens
                self._lessons[id(take)] = frames.half(), said
        return [self._lessons[id(take)] for take in takes]

    def _broken_off(self, tokens: list[int], frames: Tensor) -> list[int]:
        """The words up to where the stock decoder would stop, and then three dots."""
        model = self._model
        given = torch.tensor([model.start + tokens])
        wanted = torch.arange(given.shape[1])[None] >= len(model.start) - 1
        chances = self._stock_decoder(given, wanted, frames[None], self._stock_tail).float().log_softmax(1)
        so_far = (chances[torch.arange(len(tokens)), tokens].clamp(min=-6) + _ACCENT).cumsum(0)
        stops = chances[1:, [model.end, *(model.tokens(mark)[0] for mark in (".", "...", "?", "!", "-"))]].logsumexp(1)
        between = [index for index in range(1, len(tokens)) if model.text([tokens[index]]).startswith(" ")] or [1]
        count = max(between, key=lambda index: so_far[index - 1] + stops[index - 1])
        return model.tokens(model.text(tokens[:count]).rstrip(",.?") + "...")

    def _losses(self, batch: list[Take], kitchen: Kitchen, spread: Tensor, rng: Generator) -> dict[str, Tensor]:
        model, pad = self._model, nn.utils.rnn.pad_sequence
        clean, said = zip(*self._lesson(batch), strict=True)
        frames = self._encoder(_mels([kitchen.hear(take, rng) for take in batch], batch[0].window))
        given = pad([torch.tensor(model.start + tokens) for tokens in said], True, model.end)
        wanted = pad([torch.tensor([False] * (len(model.start) - 1) + [True] * (len(t) + 1)) for t in said], True)
        targets = torch.tensor([token for tokens in said for token in (*tokens, model.end)])
        trust = torch.tensor([take.trust for take, t in zip(batch, said, strict=True) for _ in range(len(t) + 1)])
        wrong = functional.cross_entropy(self._decoder(given, wanted, frames, self._tail), targets, reduction="none")
        losses = {"words": (wrong * trust).mean()}
        if spoken := [index for index, take in enumerate(batch) if take.text]:
            losses["frames"] = (
                ((frames[spoken] - torch.stack([clean[index].float() for index in spoken])) / spread).square().mean()
            )
        return losses


def _batch(by_window: dict[int, list[Take]], rng: Generator) -> list[Take]:
    windows = list(by_window)
    shares = np.array([sum(take.weight for take in by_window[window]) * window for window in windows])
    window = windows[rng.choice(len(windows), p=shares / shares.sum())]
    takes = by_window[window]
    weights = np.array([take.weight for take in takes])
    return [takes[index] for index in rng.choice(len(takes), max(1, _BATCH // window), p=weights / weights.sum())]
