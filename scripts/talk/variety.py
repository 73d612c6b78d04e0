"""Varies the sentences for each pass of training: other names and scenes, two in one, and a recogniser's slips."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from scripts.talk.sentences import SCENES, Sentence, Word

_WORDS = tomllib.loads(Path(__file__).with_name("variety.toml").read_text("utf-8"))
_NEWCOMERS, _SEATED = ("join", "child", "adult", "new"), ("leave", "skip", "again", "old", "who")
# What these mean turns on the scene.
_STAY = {"move", "rematch", "again", "start", "resume", "new-card", "review", "my-card", "said-it", "nodded", "clear"}
_STAY |= {"topic", "dodged"}
_NEVER_JOINED = {"move", "yes", "no", "chat", "cannot", "person", "title", "pass", "undo"}
_LONGEST_PAIR = 22


class Variety:
    def __init__(self, sentences: Sequence[Sentence], rng: Random) -> None:
        self._sentences, self._rng = sentences, rng
        words = [word for sentence in sentences for word in sentence.words]
        named = Counter(_stem(word.text) for word in words if word.tag in (*_NEWCOMERS, *_SEATED) and word.capital)
        plain = Counter(word.text for word in words if not word.capital)
        self._names = {name for name in named if plain[name] <= named[name] / 2} - {*_WORDS["not_names"].split()}
        self._others = sorted(self._names) + _WORDS["word_names"].split() * 3
        self._short: dict[str, list[Sentence]] = defaultdict(list)
        for each in sentences:
            if len(each.acts) == 1 and len(each.words) < 7:
                self._short[each.acts[0][0]].append(each)
        self._joinable = [each for each in sentences if not _NEVER_JOINED & dict(each.acts).keys()]

    def another_pass(self) -> list[tuple[Sentence, list[bool]]]:
        """Each sentence, with which of its words are names that the host knows."""
        pairs = (self._joined(*self._rng.sample(self._joinable, 2)) for _ in range(len(self._sentences) // 4))
        slips = (self._corrected(each) for each in self._sentences if self._rng.random() < 0.12)
        return [self.varied(each) for each in (*self._sentences, *filter(None, (*pairs, *slips)))]

    def varied(self, sentence: Sentence) -> tuple[Sentence, list[bool]]:
        rng, scene = self._rng, sentence.scene
        if scene == "any":
            scene = rng.choice(SCENES)
        elif scene != "cast" and rng.random() < 0.25 and not _STAY & dict(sentence.acts).keys():
            scene = rng.choice([each for each in SCENES if each != "cast"])
        words = self._aged(sentence.words)
        words = self._slipped(words) if rng.random() < 0.25 else words
        if rng.random() < 0.08:
            words = [*self._said(_WORDS["leads"]), *words]
        names = dict.fromkeys(_stem(word.text) for word in words if _stem(word.text) in self._names)
        swaps = {name: self._name() if rng.random() < 0.7 else name for name in names}
        known = {name: rng.random() < self._chance_known(name, words, scene) for name in names}
        marks = [
            known.get(_stem(word.text), word.tag in _SEATED and word.capital and len(word.text) > 2) for word in words
        ]
        if "cast" in dict(sentence.acts) and rng.random() < 0.8:
            # The host knows the titles of its casts.
            marks = [
                mark or (word.tag == "words" and word.text != "the") for mark, word in zip(marks, words, strict=True)
            ]
        swapped = (
            replace(word, text=word.text.replace(stem, swaps[stem], 1)) if (stem := _stem(word.text)) in swaps else word
            for word in words
        )
        return Sentence(scene, tuple(swapped), sentence.acts), marks

    @staticmethod
    def _chance_known(name: str, words: Sequence[Word], scene: str) -> float:
        tags = {word.tag for word in words if _stem(word.text) == name}
        if scene == "menu" and not tags & {*_SEATED}:
            return 0.1
        return 0.12 if tags & {*_NEWCOMERS} else 0.6 if scene == "cast" else 0.85 if tags - {""} else 0.55

    def _name(self) -> str:
        name = self._rng.choice(self._others)
        if self._rng.random() < 0.1:
            # A name that no list has.
            return name[: self._rng.randint(2, 3)] + self._rng.choice(self._others)[-self._rng.randint(2, 4) :]
        return name

    def _slipped(self, words: Sequence[Word]) -> list[Word]:
        rng, slipped = self._rng, []
        for word in words:
            alike = _WORDS["alike"].get(word.text)
            if alike and rng.random() < 0.4 and word.tag in ("", "words"):
                parts = rng.choice(alike.split(", ")).split()
                slipped += [replace(word, text=part, goes_on=word.goes_on or at > 0) for at, part in enumerate(parts)]
            elif word.tag or len(words) < 4:
                slipped.append(word)
            elif word.text not in _WORDS["dropped"].split() or rng.random() > 0.3:
                slipped.append(replace(word, text=word.text.replace("'", "")) if rng.random() < 0.3 else word)
        return slipped

    def _aged(self, words: Sequence[Word]) -> list[Word]:
        """Another age for a lone joiner, if nothing but the number shows whether they are a child."""
        ages, texts = _WORDS["ages"].split(), [word.text for word in words]
        numbers = [at for at, text in enumerate(texts) if text in ages and not words[at].tag]
        joiners = [word for word in words if word.tag in ("join", "child", "adult") and not word.goes_on]
        if len(numbers) != 1 or len(joiners) != 1 or joiners[0].tag == "join" or not joiners[0].capital:
            return list(words)
        if {*texts} & {*_WORDS["shows_age"].split()} or _stem(texts[numbers[0] - 1]) not in _WORDS[
            "before_age"
        ].split():
            return list(words)
        age = self._rng.choice(ages)
        tag = "child" if ages.index(age) < ages.index("thirteen") else "adult"
        aged = [replace(word, tag=tag) if word.tag == joiners[0].tag else word for word in words]
        return [*aged[: numbers[0]], *map(Word, age.split("-")), *aged[numbers[0] + 1 :]]

    def _corrected(self, sentence: Sentence) -> Sentence | None:
        """Something of the same kind, or its opposite, is said first and taken back."""
        kind = sentence.acts[0][0]
        kinds = next((each.split() for each in _WORDS["correctable"] if kind in each.split()), None)
        if not kinds or len(sentence.acts) > 1 or len(sentence.words) > 12:
            return None
        slip = self._rng.choice(self._short[self._rng.choice(kinds)])
        words = (*(replace(word, tag="", goes_on=False) for word in slip.words), *self._said(_WORDS["corrections"]))
        return replace(sentence, words=(*words, *sentence.words))

    def _said(self, wordings: str) -> list[Word]:
        return [Word(text) for text in self._rng.choice(wordings.split(", ")).split()]

    def _joined(self, first: Sentence, second: Sentence) -> Sentence | None:
        scenes, pair = {first.scene, second.scene} - {"any"}, (first, second)
        kinds = [dict(each.acts).keys() - {"none"} for each in pair]
        tags = [{word.tag for word in each.words} - {""} for each in pair]
        opposed = any({*rivals.split()} & kinds[0] and {*rivals.split()} & kinds[1] for rivals in _WORDS["rivals"])
        # Few sentences are half for the host and half not.
        aside = not all(kinds) and self._rng.random() < 0.75
        too_long = len(first.words) + len(second.words) > _LONGEST_PAIR
        if len(scenes) > 1 or kinds[0] & kinds[1] or tags[0] & tags[1] or opposed or aside or too_long:
            return None
        link = map(Word, self._rng.choice(_WORDS["links"]).split())
        acts = tuple(act for each in pair for act in each.acts if act[0] != "none") or first.acts
        return Sentence(next(iter(scenes), "any"), (*first.words, *link, *second.words), acts)


def _stem(word: str) -> str:
    return re.sub(r"'(s|m|ll|ve|d)$", "", word)
