"""Which cast the interview is about, and how it gets onto the shelf."""

from dataclasses import replace

from voicegame.games.guess_who.cast import FEWEST, SHIPPED, Cast
from voicegame.games.guess_who.game import GuessWho
from voicegame.games.guess_who.order import Order
from voicegame.games.new_cast.match import Host
from voicegame.games.new_cast.names import as_title
from voicegame.games.new_cast.people import play
from voicegame.games.new_cast.rules import Titled, Written
from voicegame.host.events import Write
from voicegame.language.acts import Act
from voicegame.language.english import the
from voicegame.language.players import as_known
from voicegame.language.words import bare, join

_LONGEST_TITLE = 40
# The names of more than these are not read out unasked.
_MOST_LISTED = 12


def own_casts(host: Host) -> list[Cast]:
    """The one that is chosen comes first."""
    order = host.order(Order)
    return [cast for cast in dict.fromkeys((order.cast, *order.casts)) if cast.title not in SHIPPED]


def find_cast(host: Host, words: str) -> Cast | None:
    """ "The Henderson family" is the Hendersons."""
    casts = own_casts(host)
    exact = (cast for cast in casts if bare(as_title(cast.title)) == bare(as_title(words)))
    return next(exact, None) or next((cast for cast in casts if _gist(cast.title) == _gist(words) != ""), None)


def _gist(title: str) -> str:
    said = bare(as_title(title)).removesuffix(" cast").removesuffix(" family")
    return said.removesuffix("s")


def entitle(host: Host, title: str, quietly: bool = False) -> None:
    rules, known = host.match.rules, find_cast(host, title)
    if not (known or 0 < len(title) <= _LONGEST_TITLE) or bare(title) in SHIPPED:
        host.refuse("new_cast.bad_title", most=_LONGEST_TITLE)
    elif rules.earlier and rules.earlier != known and rules.cast != rules.earlier:
        host.refuse("new_cast.finish_first", title=spoken(host))
    elif known:
        play(host, Titled(known.title, known))
        if not quietly:
            line = "new_cast.opened" if len(known.names) <= _MOST_LISTED else "new_cast.opened_large"
            host.say(line, title=spoken(host), names=join(known.names), count=len(known.names))
    else:
        play(host, Titled(title))
        host.say("new_cast.titled", title=spoken(host))


def open_for(host: Host, act: Act) -> None:
    """With no title given, a change is to the cast that has that person."""
    name, voiced = act.people[0].name, host.heard.clip is not None
    if cast := next((cast for cast in own_casts(host) if as_known(name, cast.names, voiced)), None):
        play(host, Titled(cast.title, cast))


def spoken(host: Host) -> str:
    return the(host.match.rules.title)


def catch_up(host: Host) -> None:
    """Another interview, or the table page, may have changed the cast. What was said here applies to it as it is."""
    rules = host.match.rules
    latest = next((cast for cast in own_casts(host) if cast.title.casefold() == rules.title.casefold()), None)
    if latest and latest != rules.earlier and not rules.finished:
        title = Titled(latest.title, latest)
        moves = (title if isinstance(move, Titled) and move.title == rules.title else move for move in rules.moves)
        host.match = replace(host.match, rules=rules.replayed(moves))


def write(host: Host) -> None:
    rules = host.match.rules
    changed = not rules.earlier or rules.cast.sheet() != rules.earlier.sheet()
    if changed:
        host.actions.append(Write(rules.title, rules.cast.sheet(), tuple(rules.renamed.items())))
    host.order(Order).shelve(host, rules.cast)
    host.say("new_cast.written" if changed else "new_cast.unchanged", title=spoken(host), count=len(rules.faces))
    if not rules.earlier:
        host.add("new_cast.another_day", title=spoken(host))
    host.wishes = replace(host.wishes, game=next(game for game in host.fixtures.games if type(game) is GuessWho))
    play(host, Written())


def write_if_mended(host: Host) -> None:
    """Whoever corrects a cast and then leaves expects the correction to stand."""
    rules = host.match.rules
    if rules.earlier and FEWEST <= len(rules.faces) <= len(rules.earlier.names) and not (rules.twins or rules.finished):
        write(host)
