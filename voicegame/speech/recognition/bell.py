"""Decides whether a weighed word was really said, from all that the decoder considered and not only its best."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from statistics import fmean

import numpy as np

from voicegame.speech.audio import Audio
from voicegame.speech.recognition.calibration import Calibration
from voicegame.speech.recognition.draft import Draft
from voicegame.speech.recognition.whisper_model import WhisperModel

# The chance at which a word counts as said, and the chance from which it is too close to call.
# The first is above a half because a false bell is worse than a missed one.
SURE, CLOSE = 0.6, 0.25
# A second look finds words that the first missed, so after one the bell can afford to be stricter.
# A sentence in noise has the most places where a word can be imagined.
_SURE_AFTER_LOOK, _SURE_IN_NOISY_SENTENCE = 0.7, 0.8
# Between these log odds a second hearing can change the decision, so it is worth its time.
_DOUBT = (-1, 3)
# The tuning made the decoder eager for these words, so from the first log odds the stock model is asked too.
# From the second, a word on its own needs no such look.
_WORTH_A_LOOK, _PLAIN = -2.6, 5
# The stock model's log odds say no more beyond the first two. From the last, it has plainly heard the word itself.
_OPINION, _FOUND = (-5, 3), 2
# A word is ruled out by this chance, in a draft that is this clear and has this share of the first one's words.
_RULED_OUT, _MADE_OUT, _WHOLE = 0.002, 0.7, 0.75


def judge(
    draft: Draft,
    weigh: tuple[str, ...],
    calibration: Calibration,
    redrafts: Iterable[Draft] = (),
    second_look: Callable[[], Draft | None] = lambda: None,
    clean: bool = False,
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words that are sure, and those that are close. Other drafts of the speech are made only in doubt.

    In `clean` sound, a word on its own rings if most hearings write it, though a gate or a squeal has blurred it.
    So does any word that every hearing writes, the stock model's too.
    """
    hearings = [first := _evidence(draft, weigh)]
    if _DOUBT[0] < first["odds"] < _DOUBT[1]:
        hearings += (_evidence(redraft, weigh) for redraft in redrafts)
    words, lone = _likeliest(draft, weigh), len(draft.starts) == 1
    written = [each["clearly"] > 0 for each in hearings]
    if clean and lone and first["odds"] > _DOUBT[0] and written[0] and fmean(written) > 0.5:
        return words, ()
    evidence = {name: fmean(each[name] for each in hearings) for name in first}
    chance, sure = calibration.chance("bell", evidence), SURE
    if first["odds"] > _WORTH_A_LOOK and not (lone and first["odds"] > _PLAIN) and (stock := second_look()):
        second = _evidence(stock, weigh)
        # In noise the stock model often makes little out, so it counts as far as its words are clear.
        opinion = float(np.clip(second["odds"], *_OPINION)) * stock.clarity if stock.lettered else 0.0
        least = min(each["odds"] for each in hearings)
        chance = calibration.chance("second-look", {"least": least, "clearly": evidence["clearly"], "stock": opinion})
        sure = _SURE_AFTER_LOOK if clean or lone else _SURE_IN_NOISY_SENTENCE
        if possible := _possible(stock, draft, weigh):
            words = tuple(word for word in words if word in possible) or words
            if opinion > _FOUND or (clean and all(written) and second["clearly"] > 0):
                return words, ()
        else:
            chance = min(chance, CLOSE)
    return (words, ()) if chance >= sure else ((), words if chance >= CLOSE else ())


def _likeliest(draft: Draft, weigh: tuple[str, ...]) -> tuple[str, ...]:
    chances = _chances(draft, weigh)
    at_each = chances.sum(axis=1)
    places = [place for place, here in enumerate(at_each) if here >= min(SURE, at_each.max())]
    return tuple(dict.fromkeys(weigh[chances[place].argmax()] for place in places))


def _possible(stock: Draft, first: Draft, weigh: tuple[str, ...]) -> tuple[str, ...]:
    """The words that the stock model doesn't rule out. It can do that only if it made out the whole utterance."""
    if len(stock.starts) < _WHOLE * len(first.starts) or stock.clarity < _MADE_OUT:
        return weigh
    return tuple(word for word, at in zip(weigh, _chances(stock, weigh).T, strict=True) if at.sum() > _RULED_OUT)


def _evidence(draft: Draft, weigh: tuple[str, ...]) -> dict[str, float]:
    # Doubt between two of the words is no doubt that one of them was said.
    at_each = np.minimum(_chances(draft, weigh).sum(axis=1), 1)
    anywhere = float(np.clip(1 - np.prod(1 - at_each), 1e-4, 1 - 1e-4))
    # A word that the decoder wrote in a sentence that it is sure of is likelier than its own odds say.
    written = any(draft.word_at(start) in weigh for start in draft.starts)
    return {"odds": float(np.log(anywhere / (1 - anywhere))), "clearly": draft.clarity if written else 0.0}


def _chances(draft: Draft, weigh: tuple[str, ...]) -> Audio:
    """A row for each word of the draft, and a column for each weighed word."""
    rows = [[_chance_at(draft, start, word) for word in weigh] for start in draft.starts]
    return np.array(rows, dtype=np.float32).reshape(-1, len(weigh))


def _chance_at(draft: Draft, start: int, word: str) -> float:
    written = draft.word_at(start)
    if word in (written, re.sub(r"(.)\1+", r"\1", written)):
        return float(np.exp(draft.chances[start, list({draft.tokens[start], *_tokens(draft.model, word)})]).sum())
    tokens = _tokens(draft.model, word)
    chance = float(np.exp(draft.chances[start, tokens]).sum())
    if draft.tokens[start] in tokens:
        # The word is only the start of a longer one here, so it counts as far as the rest of that is in doubt.
        chance *= 1 - float(np.exp(draft.own_chances[start + 1]))
    return chance


@lru_cache(maxsize=64)
def _tokens(model: WhisperModel, word: str) -> list[int]:
    """Its spellings that are one token. In lower case and with no space before it, that is another word's end."""
    spellings = (f" {word}", f" {word.capitalize()}", f" {word.upper()}", word.capitalize())
    return [tokens[0] for spelling in spellings if len(tokens := model.tokens(spelling)) == 1]
