"""Weighs what can be meant against the sound, and against "something else"."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice

import numpy as np

from voicegame.speech.recognition.calibration import Calibration
from voicegame.speech.recognition.draft import Draft
from voicegame.speech.recognition.recogniser import Meanings
from voicegame.speech.recognition.whisper_model import WhisperModel

# All are log probabilities. A draft this likely leaves no room for a rival: one that has a meaning, one that has none.
_CLEAR, _CLEARLY_ELSE = float(np.log(0.7)), float(np.log(0.9))
# A rival that starts this much less likely than the whole draft is not worth scoring.
_HOPELESS = 12.0
_MOST_LEAD = 8.0
# How many rivals come from putting a phrase into the draft, how many of those are tried, and how many are searched for.
# Twice as many are swapped in when the draft means nothing, since the move would otherwise be lost.
_SWAPPED, _TRIED, _SEARCHED = 6, 40, 3
# The decoder shares its belief in a name among thousands, but here there are few. So one of them is this much likelier.
_NAMED = 3.0
# Rivals that leave the draft by the same token: more would crowd out those that leave it by another.
_ALIKE = 2
# From this chance a meaning needs no second hearing, nor does a sentence that is this likely to go on.
_SETTLED, _BROKEN_OFF = 0.8, 0.5
# The first hearing's wordings that are weighed again.
_KEPT = 3


def choose(
    draft: Draft, meanings: Meanings, calibration: Calibration, stale: Callable[[], bool], redrafts: Iterable[Draft]
) -> tuple[str, float] | None:
    """The best wording of the likeliest meaning, and the chance that it is right. None if no wording has a meaning.

    `redrafts` of the same speech are read only if a move is due, and the host might have to check it or ask again.
    """
    meanings = replace(meanings, of=cache(meanings.of))
    scores = {draft.text: float(draft.own_chances.sum())}
    words_alone = float(draft.own_chances[: draft.end].sum())
    if words_alone >= (_CLEARLY_ELSE if meanings.of(draft.text) is None else _CLEAR) or stale():
        return _decide(scores, meanings, calibration, [draft])
    found = draft.model.search(draft.frames, _barred(draft.model, (*meanings.phrases, *meanings.fillers)), _SEARCHED)
    rivals = _rivals(draft, meanings, _SWAPPED * (1 + (meanings.of(draft.text) is None)))
    rivals += [text for tokens in found if (text := draft.model.text(tokens).strip()) and meanings.of(text) is not None]
    if (rivals := [text for text in dict.fromkeys(rivals) if text != draft.text]) and not stale():
        scores |= _scores(draft, rivals)
    chosen = _decide(scores, meanings, calibration, [draft])
    if not meanings.due or (chosen and chosen[1] >= _SETTLED) or draft.unfinished > _BROKEN_OFF:
        return chosen
    others = [other for other in redrafts if other.lettered]
    if not others or stale():
        return chosen
    return _decide(_pooled(draft, scores, others, meanings), meanings, calibration, [draft, *others])


def _rivals(draft: Draft, meanings: Meanings, count: int) -> list[str]:
    swapped = islice(_swapped(draft, meanings.phrases), _TRIED)
    return [*islice((text for text in swapped if meanings.of(text) is not None), count)]


def _scores(draft: Draft, texts: list[str]) -> dict[str, float]:
    return dict(zip(texts, draft.model.score(draft.frames, [draft.model.tokens(f" {t}") for t in texts]), strict=True))


def _pooled(draft: Draft, scores: dict[str, float], others: list[Draft], meanings: Meanings) -> dict[str, float]:
    """The best wordings of every hearing, each with its mean chance over them all."""
    texts = [draft.text, *sorted(scores, key=scores.__getitem__, reverse=True)[:_KEPT]]
    texts += [text for other in others for text in (other.text, *_rivals(other, meanings, _KEPT - 1))]
    texts = list(dict.fromkeys(texts))
    new = [text for text in texts if text not in scores]
    hearings = [scores | (_scores(draft, new) if new else {}), *(_scores(other, texts) for other in others)]
    return {
        text: float(np.logaddexp.reduce([each[text] for each in hearings]) - np.log(len(hearings))) for text in texts
    }


def _decide(
    scores: dict[str, float], meanings: Meanings, calibration: Calibration, drafts: list[Draft]
) -> tuple[str, float] | None:
    meaning_of, names = meanings.of, _names(meanings.phrases)
    scores = {text: score + _NAMED * any(name in text for name in names) for text, score in scores.items()}
    totals: dict[Hashable, float] = defaultdict(lambda: -np.inf)
    for text, score in scores.items():
        totals[meaning_of(text)] = float(np.logaddexp(totals[meaning_of(text)], score))
    something_else = totals.pop(None, -np.inf)
    if not totals:
        return None
    best = max(totals, key=totals.__getitem__)
    fit = totals.pop(best)
    evidence = {
        "fit": min(fit, 0.0),
        "lead": min(fit - max(totals.values(), default=-np.inf), _MOST_LEAD),
        "shortfall": max(something_else - fit, 0.0),
    }
    wording = max((text for text in scores if meaning_of(text) == best), key=scores.__getitem__)
    # How far the free drafts agree; whether it is a name, which never fits well; and whether only an answer is due.
    evidence |= {
        "drafted": sum(meaning_of(draft.text) == best for draft in drafts) / len(drafts),
        "named": float(any(name in wording for name in names)),
        "closed": float(not names),
    }
    return wording, calibration.chance("meaning", evidence)


def _swapped(draft: Draft, phrases: tuple[str, ...]) -> Iterator[str]:
    """The draft with a phrase in place of some of its words, the most promising first.

    The draft already shows how likely each is, up to the first token in which it differs.
    """
    model, own = draft.model, draft.tokens
    before = np.concatenate([[0], draft.own_chances.cumsum()])
    stop = own[draft.end : draft.end + 1] or model.tokens(".")
    promise: dict[tuple[int, ...], float] = {}
    alike: Counter[tuple[int, int]] = Counter()
    for index, start in enumerate(draft.starts):
        for phrase, size, bonus in _spelt(model, phrases, capital=index == 0):
            rests = [stop, *(own[later:] for later in draft.starts[index + size : index + size + 1])]
            for rival in ((*own[:start], *phrase, *rest) for rest in rests):
                place = next((at for at in range(start, min(len(own), len(rival))) if rival[at] != own[at]), None)
                if place is not None and rival not in promise and alike[place, rival[place]] < _ALIKE:
                    alike[place, rival[place]] += 1
                    promise[rival] = float(before[place] + draft.chances[place, rival[place]]) + bonus
    hopeful = [rival for rival in promise if promise[rival] > before[-1] - _HOPELESS]
    return (model.text(rival).strip() for rival in sorted(hopeful, key=promise.__getitem__, reverse=True))


@lru_cache(maxsize=16)
def _spelt(model: WhisperModel, phrases: tuple[str, ...], capital: bool) -> list[tuple[list[int], int, float]]:
    """Each phrase's tokens, how many words it has, and what it gains for being a name."""
    written = {phrase[:1].upper() + phrase[1:] if capital else phrase: phrase in _names(phrases) for phrase in phrases}
    return [(model.tokens(f" {text}"), len(text.split()), _NAMED * named) for text, named in written.items() if text]


@lru_cache(maxsize=8)
def _names(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(phrase for phrase in phrases if phrase.istitle())


@lru_cache(maxsize=8)
def _barred(model: WhisperModel, phrases: tuple[str, ...]) -> list[int]:
    """Every token that has no part in these phrases."""
    spellings = [f" {word}" for phrase in phrases for word in (*phrase.split(), phrase[:1].upper() + phrase[1:])]
    allowed = {token for spelling in (*spellings, ".", ",", "?") for token in model.tokens(spelling)}
    return [token for token in range(model.end) if token not in allowed]
