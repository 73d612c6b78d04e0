"""Table talk in people's own words: each remark is put into words that the patterns know, or left alone."""

from dataclasses import replace
from typing import Any

from voicegame.host.events import Heard
from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.language.lexicon import data
from voicegame.language.players import Person, read_people, read_renaming
from voicegame.language.talk import Remark
from voicegame.language.words import join, words


def reworded(host: Host[Any], heard: Heard, remark: Remark) -> Heard | None:
    """None when it is no command, or names nobody whom it could be about."""
    text = data("examples.means").get(remark.kind)
    named = join(player.colour for player in seating.named_in(host, heard.text, heard))
    match remark.kind:
        case "join":
            people = read_people(heard.text, strict=False)
            people = [person for person in people if person.name] or people[:1] or [Person()]
            text = host.phrase("people.say_add", who=join(_described(host, person) for person in people))
        case "leave" if named or remark.sure:
            text = host.phrase("people.say_remove", who=named or host.phrase("people.somebody"))
        case "rename":
            text = (
                host.phrase("people.say_rename", who=heard.text) if read_renaming(heard.text) or remark.sure else None
            )
        case "skip" if {"card", "cards", "topic", "question", "one"} & {*words(heard.text)}:
            text = host.phrase("people.say_new_card")
        case "skip":
            text = host.phrase("people.say_skip", who=named)
        case "score" if when := next((day for day in ("yesterday", "today") if day in words(heard.text)), None):
            text = host.phrase("people.say_who_won", when=when)
    return replace(heard, text=text.strip(), confidence=1.0) if text else None


def _described(host: Host[Any], person: Person) -> str:
    who = host.phrase("people.one_called", name=person.name) if person.name else host.phrase("people.one_more")
    return " ".join(filter(None, (person.age, who if person.name or not person.age else "", person.colour)))
