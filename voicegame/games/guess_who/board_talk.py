"""Guess Who: what the host says about the boards, so that nobody has to see or memorise them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from voicegame.games.guess_who.cast import Board, Cast
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.opponent import choose, splits, view_of
from voicegame.games.guess_who.questions.names import find_names
from voicegame.games.guess_who.questions.phrasing import ask, describe, predicate, topic
from voicegame.games.guess_who.questions.reading import read_trait
from voicegame.games.guess_who.rules import Rules
from voicegame.games.guess_who.wording import BoardCommand, read_board_command
from voicegame.host.host import Host as AnyHost
from voicegame.language.players import LONGEST_NAME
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
    elif names:
        host.add("guess_who.left", count=len(names))


def who_is_left(host: Host, player: str, names_too: bool = True) -> None:
    rules = host.match.rules
    names = rules.setup.cast.in_order(spoken_board(rules, player))
    if len(names) == 1:
        host.say("guess_who.one_left", name=names[0])
    elif names and names_too:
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
    spoken = sum(total <= MOST_WORDS for total in accumulate(len(each.split()) for each in sentences)) or 1
    if count is not None:
        host.say("guess_who.count_left", count=count)
    if sentences:
        host.add("guess_who.described", sentences=" ".join(sentences[:spoken]))
    host.match = replace(host.match, more=sentences[spoken:])
    if host.match.more or count is None:
        host.add("guess_who.say_more" if host.match.more else "guess_who.no_more")
    host.invited = bool(host.match.more)


def who_has(host: Host, cast: Cast, board: Board, words: str) -> None:
    if (question := read_trait(words, cast)) is None:
        host.puzzled = True
        host.say("guess_who.unknown_trait")
        return
    names = cast.in_order(board & cast.fitting(question))
    has = predicate(question, True, cast)
    if len(names) > 1:
        host.say("guess_who.many_have", count=len(names), names=_listed(host, names))
    elif names:
        host.say("guess_who.one_has", name=names[0], has=has)
    else:
        host.say("guess_who.nobody_has", has=has)


def describe_names(host: Host, cast: Cast, words: str) -> None:
    names = find_names(words, cast)
    if not names:
        host.puzzled = True
        host.say("guess_who.nobody_called", name=words.title()[:LONGEST_NAME])
    for name in names[:FEW]:
        host.say("guess_who.describe", name=name, looks=describe(name, cast))


def away_from_the_board(host: AnyHost[Any], cast: Cast, text: str) -> bool:
    """At the menu and in other games, the chosen cast can still be asked about. Says whether it was."""
    found = read_board_command(text, cast)
    if found is None:
        return False
    if found.intent == BoardCommand.DESCRIBE:
        describe_names(host, cast, found.rest)
    elif found.intent == BoardCommand.WHO_HAS:
        who_has(host, cast, cast.everyone, found.rest)
    elif found.intent in (BoardCommand.GIVE_UP, BoardCommand.MORE, BoardCommand.NEW_CARD, BoardCommand.SECRET):
        return False
    else:
        host.say("guess_who.not_playing")
    return True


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


def _listed(host: Host, names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES + FEW:
        return join(list(names))
    return join([*names[:MOST_NAMES], host.phrase("guess_who.and_more", count=len(names) - MOST_NAMES)])
