"""Finds a card on a topic that is asked for, or says what there is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from voicegame.games.reader import match
from voicegame.games.reader.cards import ECHO, Card
from voicegame.games.reader.rules import Skipped, Wanted
from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.language.acts import Act
from voicegame.language.lexicon import data, entries, key, listed
from voicegame.language.patterns import forms
from voicegame.language.words import join
from voicegame.players import Age, Player, everybody

_OFFERED = 3


def closest(cards: Sequence[Card], wanted: str) -> list[Card]:
    """Those that are on it by their topic, or else by `topics.toml`, or else by a word of their questions."""
    asked = _gist(wanted)

    def closeness(card: Card) -> tuple[bool, int, int, int]:
        topic, questions = _gist(card.topic), _gist(" ".join(card.questions).replace(ECHO, ""))
        also = sum(phrase <= asked for phrase in _also().get(card.topic, ()))
        return asked == topic, len(asked & topic), also, asked <= questions

    best = max(map(closeness, cards), default=()) if asked else ()
    return [card for card in cards if closeness(card) == best] if any(best) else []


def is_named(topic: str, text: str) -> bool:
    """Whether the words are nothing but this topic, or a part of it."""
    return any(_gist(form) and _gist(form) <= _gist(topic) for form in forms(text))


def scene(card: Card) -> str:
    """For a card that acts one out."""
    return str(data("reader/topics.scenes").get(card.topic, ""))


def speaks_for_itself(card: Card) -> bool:
    """Whether its first question names its topic."""
    return bool(_gist(card.topic) & _gist(card.questions[0]))


def ask_for(host: match.Host, act: Act, cards: Sequence[Card]) -> None:
    """For whoever is named, or else for the next whose own pile has it. An adult may have a child's card."""
    rules = host.match.rules
    at = rules.players.index(rules.answerer)
    due = [rules.speaker_for(each) for each in (*rules.players[at:], *rules.players[:at]) if rules.is_in(each)]
    due += [each for each in everybody(filter(rules.is_in, rules.players)) if each not in due]
    named = [each for each in act.people if not each.me]
    if named and not (due := seating.people(host, named[:1])):
        return
    due = [each for each in due if host.heard.seat in (None, each.colour)]
    if rules.finished or not rules.recalls or not due:
        host.refuse("reader.topic_fixed" if not rules.recalls else "common.not_now")
        return
    found = closest([card for card in cards if card.pile == "child" or any(p.age == "adult" for p in due)], _words(act))
    fits = [(each, card) for each in due for card in found if card.pile == each.age]
    fits = fits or [(each, card) for each in due for card in found]
    if not fits:
        offered = offer(host, act, cards, due[0].age)
        host.match = replace(host.match, offered=offered if rules.phase == "between" else ())
        return
    seen = {each: when for when, each in enumerate(host.household.seen)}
    person, card = min((each for each in fits if each[0] == fits[0][0]), key=lambda each: seen.get(each[1].key, -1))
    if rules.phase != "between" and person.colour == rules.answerer.colour:
        rules = rules.play(Skipped())
    host.match = replace(host.match, rules=rules.play(Wanted(person.colour, person.name, card)), offered=())
    if rules.round or person != rules.speaker:
        host.say("reader.topic_solo" if rules.solo else "reader.topic_for", topic=card.topic, name=host.called(person))


def promise(host: Host[Any], act: Act, cards: Sequence[Card]) -> bool:
    """Before a game: whether there is such a card for anybody who is seated."""
    people = everybody(host.players) or (Player(""),)
    age: Age = "adult" if any(each.age == "adult" for each in people) else "child"
    if found := closest([card for card in cards if card.pile in (age, "child")], _words(act)):
        host.say("reader.topic_later", topic=found[0].topic)
    else:
        offer(host, act, cards, age)
        host.add("reader.topic_how")
    return bool(found)


def offer(host: Host[Any], act: Act, cards: Sequence[Card], age: Age) -> tuple[str, ...]:
    """A few that the home has not had lately, and others each time."""
    seen, shuffled = set(host.household.seen), host.chance("topics").sample(cards, len(cards))
    topics = [*{card.topic: None for card in sorted(shuffled, key=lambda card: card.key in seen) if card.pile == age}]
    start = _OFFERED * host.talk.told.get("reader.topics", 0)
    some = tuple(dict.fromkeys(topics[(start + at) % len(topics)] for at in range(_OFFERED)))
    host.told("help")
    if act.words:
        host.say("reader.no_such_topic")
    host.add("reader.topics", topics=join(some, "or"))
    return some


def _words(act: Act) -> str:
    return " ".join(act.words)


@cache
def _also() -> dict[str, list[frozenset[str]]]:
    return {topic: [*map(_gist, entries(words))] for topic, words in data("reader/topics.also").items()}


def _gist(text: str) -> frozenset[str]:
    return frozenset(key(text).split()) - listed("reader/topics.small")
