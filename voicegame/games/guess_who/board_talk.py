"""Guess Who: what the host says about the boards, so that nobody has to see or memorise them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from voicegame.games.guess_who.cast import Board, Cast, Not
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.opponent import choose, splits, view_of
from voicegame.games.guess_who.questions.groups import FEW_FACES, descriptions, differences, telling_traits
from voicegame.games.guess_who.questions.names import find_names
from voicegame.games.guess_who.questions.phrasing import ask, describe, predicate, topic
from voicegame.games.guess_who.questions.reading import read_trait
from voicegame.games.guess_who.rules import Clue, Rules
from voicegame.host.host import Host as AnyHost
from voicegame.language.acts import Act, Person
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU

FEW = 3
MOST_NAMES = 24
MOST_TOPICS = 6
MOST_WORDS = 48


def spoken_board(rules: Rules, player: str) -> Board:
    """A board that a rival can overhear keeps its owner's card open, or the gap would give that card away."""
    return rules.board(player) if player == YOU else rules.public_board(player)


def after_flip(host: Host, player: str, before: Board, own_board: bool) -> None:
    rules = host.match.rules
    names = rules.setup.cast.in_order(spoken_board(rules, player))
    flipped = rules.setup.cast.in_order(before - {*names})
    if not names:
        # The host is about to say that nobody fits, and the answer may well be undone.
        return
    if own_board and flipped:
        # Whichever list is shorter.
        if len(flipped) <= len(names):
            host.add("guess_who.flip", names=_listed(host, flipped))
        else:
            host.add("guess_who.flip_all_but", names=_listed(host, names))
            return
    if len(names) == len(before) > 1:
        host.add("guess_who.same_left", count=len(names))
    elif len(names) == 1:
        host.add("guess_who.one_left", name=names[0])
    elif 1 < len(names) <= FEW:
        host.add("guess_who.few_left", names=join(names))
    else:
        host.add("guess_who.left", count=len(names))


def who_is_left(host: Host, player: str, names_too: bool = True) -> None:
    rules = host.match.rules
    names = rules.setup.cast.in_order(spoken_board(rules, player))
    if len(names) == 1:
        host.say("guess_who.one_left", name=names[0])
    elif not names:
        host.say("guess_who.nobody_left")
    elif names_too:
        host.say("guess_who.list_left", count=len(names), names=_listed(host, names))
    else:
        host.say("guess_who.count_left", count=len(names))


def ruled_out(host: Host, player: str) -> None:
    rules = host.match.rules
    cast, clues = rules.setup.cast, [clue for clue in rules.clues if clue.asker == player]
    before = cast.everyone.intersection(*map(rules.fitting, clues[:-1])) - {
        rules.held.get(YOU) if rules.dealt else None
    }
    names = cast.in_order(before - rules.public_board(player))
    if names:
        host.say("guess_who.ruled_out", names=_listed(host, names))
    else:
        host.say("guess_who.none_ruled_out" if clues else "guess_who.nothing_asked")


def describe_all(host: Host, sentences: tuple[str, ...], count: int | None = None) -> None:
    """As many as can be kept in mind, and the rest for "more"."""
    # The last few faces are best heard side by side.
    most = MOST_WORDS * (2 if count is not None and count <= FEW_FACES else 1)
    spoken = sum(total <= most for total in accumulate(len(each.split()) for each in sentences)) or 1
    if count is not None:
        host.say("guess_who.count_left" if count else "guess_who.nobody_left", count=count)
    if sentences:
        host.add("guess_who.described", sentences=" ".join(sentences[:spoken]))
    host.match = replace(host.match, more=sentences[spoken:])
    if host.match.more or count is None:
        host.add("guess_who.say_more" if host.match.more else "guess_who.no_more")
    host.invited = bool(host.match.more)


def who_has(host: AnyHost[Any], cast: Cast, board: Board, *spans: str) -> Sequence[str]:
    """Gives those who have. A stray word may have been taken for a part of the trait, which is always said back."""
    traits = (read_trait(words, cast) for words in (" ".join(spans), *spans))
    if (question := next((each for each in traits if each is not None), None)) is None:
        host.refuse("guess_who.unknown_trait" if spans else "guess_who.which_trait")
        return ()
    host.told("board")
    names = cast.in_order(board & cast.fitting(question))
    has = predicate(question, True, cast)
    # "All five have a hat" is easier on the ear than "nobody doesn't have a hat".
    if len(board) > 1 and (len(names) == len(board) or (not names and isinstance(question, Not))):
        have = predicate(question, bool(names), cast, plural=True)
        host.say("guess_who.both_have" if len(board) == 2 else "guess_who.all_have", count=len(board), have=have)
    elif len(board) == 1:
        host.say("guess_who.last_has", name=min(board), has=predicate(question, bool(names), cast))
    elif len(names) > 1:
        have = predicate(question, True, cast, plural=True)
        host.say("guess_who.many_have", count=len(names), have=have, names=_listed(host, names))
    elif names:
        host.say("guess_who.one_has", name=names[0], has=has)
    else:
        host.say("guess_who.nobody_has", has=has)
    return names


def names_in(host: AnyHost[Any], cast: Cast, people: Sequence[Person]) -> list[str]:
    """The characters who are meant. If one isn't there, the host says so, and there are none."""
    found = [find_names(person.name, cast) for person in people]
    if found and all(found):
        host.told("board")
        return [name for names in found for name in names]
    name = next((person.name for person, names in zip(people, found, strict=True) if not names), "")
    host.refuse("guess_who.nobody_called" if name else "guess_who.which_character", name=name)
    return []


def about_some(host: AnyHost[Any], cast: Cast, act: Act) -> None:
    if names := names_in(host, cast, act.people):
        (compare if act.value == "compare" else describe_names)(host, cast, names)


def describe_names(host: AnyHost[Any], cast: Cast, names: Sequence[str]) -> None:
    names = list(dict.fromkeys(names))
    for name in names[:FEW_FACES]:
        host.say("guess_who.describe", name=name, looks=describe(name, cast))
    if rest := names[FEW_FACES:]:
        host.add("guess_who.not_described", names=_listed(host, rest))


def compare(host: AnyHost[Any], cast: Cast, names: Sequence[str]) -> None:
    names = list(dict.fromkeys(names))
    if not names:
        host.say("guess_who.compare_whom")
    elif len(names) == 1:
        describe_names(host, cast, names)
    elif len(names) <= FEW_FACES:
        host.say("guess_who.described", sentences=" ".join(differences(cast, names)))
    elif not (traits := telling_traits(cast, frozenset(names))):
        host.say("guess_who.all_alike")
    elif len((sentences := " ".join(descriptions(cast, frozenset(names)))).split()) <= MOST_WORDS:
        host.say("guess_who.described", sentences=sentences)
    else:
        host.say("guess_who.told_apart", topics=join(topic(trait, cast) for trait in traits))


def still_up(host: Host, player: str, names: Sequence[str]) -> None:
    rules, names = host.match.rules, list(dict.fromkeys(names))
    if not names:
        who_is_left(host, player)
        return
    if up := [name for name in names if name in spoken_board(rules, player)]:
        host.say("guess_who.are_up" if up[1:] else "guess_who.is_up", names=_listed(host, up))
    out: dict[Clue, list[str]] = {}
    for name in names:
        if player == YOU and rules.dealt and name == rules.held[YOU]:
            host.say("guess_who.is_own", name=name)
        elif clue := ruling_out(rules, player, name):
            out.setdefault(clue, []).append(name)
    for clue, gone in out.items():
        whose, has = whose_card(host, rules, rules.other(player)), predicate(clue.question, clue.yes, rules.setup.cast)
        host.say(
            "guess_who.are_out" if gone[1:] else "guess_who.is_out", names=_listed(host, gone), whose=whose, has=has
        )


def ruling_out(rules: Rules, player: str, name: str) -> Clue | None:
    """The answer that took a character off this player's board."""
    return next((clue for clue in rules.clues if clue.asker == player and name not in rules.fitting(clue)), None)


def player_name(rules: Rules, player: str) -> str:
    """From the match and not the seats, which may have changed since it ended."""
    return next((person.name for person in rules.people if person.colour == player), "") or player.title()


def whose_card(host: AnyHost[Any], rules: Rules, holder: str) -> str:
    key = {COMPUTER: "guess_who.card_mine", YOU: "guess_who.card_yours"}.get(holder, "guess_who.card_theirs")
    return host.phrase(key, name=player_name(rules, holder))


def what_to_ask(host: Host, player: str) -> None:
    rules = host.match.rules
    cast = rules.setup.cast
    # One trait from each column first, for variety.
    useful = list(splits(cast, spoken_board(rules, player)))
    firsts = list({trait.column: trait for trait in reversed(useful)}.values())
    chosen = sorted(useful, key=lambda trait: trait not in firsts)[:MOST_TOPICS]
    if chosen:
        host.say("guess_who.can_ask", topics=join([topic(trait, cast) for trait in chosen], "or"))
        host.invited = True
    else:
        hint(host, player)


def hint(host: Host, player: str) -> None:
    rules = host.match.rules
    cast, board = rules.setup.cast, spoken_board(rules, player)
    if not board:
        who_is_left(host, player)
        return
    host.invited = True
    move = choose(replace(view_of(rules, player), board=board), "expert", host.chance("hint"))
    if isinstance(move, str):
        host.say("guess_who.hint_sure" if len(board) == 1 else "guess_who.hint_gamble", name=move)
    else:
        have = len(board & cast.fitting(move))
        host.say("guess_who.hint", question=ask(move, cast), have=have, rest=len(board) - have)


def good_questions(host: Host, player: str) -> tuple[str, ...]:
    """A few things that this player could usefully ask now."""
    rules = host.match.rules
    cast, board = rules.setup.cast, spoken_board(rules, player)
    useful = tuple(ask(trait, cast) for trait in list(splits(cast, board))[:FEW])
    return useful or (host.phrase("guess_who.example_guess", name=cast.in_order(board or cast.everyone)[0]),)


def example(host: Host, player: str) -> str:
    questions = good_questions(host, player)
    return questions[host.talk.listen.prompt % len(questions)]


def suggest(host: Host) -> None:
    host.add("guess_who.try", example=example(host, host.match.rules.turn))
    host.invited = True


def what_was_asked(host: Host, player: str) -> None:
    rules = host.match.rules
    known = [predicate(clue.question, clue.yes, rules.setup.cast) for clue in rules.clues if clue.asker == player]
    if not known:
        host.say("guess_who.nothing_asked")
        return
    host.say("guess_who.one_asked" if len(known) == 1 else "guess_who.many_asked", count=len(known))
    if rules.setup.people:
        host.add("guess_who.known_of", name=host.name(rules.other(player)), facts=join(known))
    else:
        host.add("guess_who.known_of_yours" if player == COMPUTER else "guess_who.known_of_mine", facts=join(known))


def series_score(host: Host) -> None:
    rules = host.match.rules
    one, two = rules.setup.players
    wins, rival_wins = rules.score.get(one, 0), rules.score.get(two, 0)
    if rules.setup.people:
        host.say("guess_who.pair_score", name=host.name(one), wins=wins, rival=host.name(two), rival_wins=rival_wins)
    else:
        host.say("guess_who.score", wins=wins, rival_wins=rival_wins)


def score(host: Host) -> None:
    rules = host.match.rules
    if rules.setup.series:
        series_score(host)
    one, two = rules.setup.players
    left, rival_left = (len(spoken_board(rules, player)) for player in (one, two))
    if rules.setup.people:
        host.say("guess_who.pair_boards", name=host.name(one), left=left, rival=host.name(two), rival_left=rival_left)
    else:
        host.say("guess_who.boards", left=left, rival_left=rival_left)


def _listed(host: AnyHost[Any], names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES + FEW:
        return join(list(names))
    return join([*names[:MOST_NAMES], host.phrase("guess_who.and_more", count=len(names) - MOST_NAMES)])
