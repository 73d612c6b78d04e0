"""What there is to play with: the shipped casts and cards, the user's own, and any that the flags name."""

from argparse import Namespace

from voicegame.folders import home
from voicegame.games.guess_who.files.casts import all_casts, load_cast
from voicegame.games.reader.files import folder_cards, load_cards, shipped_cards
from voicegame.host.game import Shelf


def read_shelf(flags: Namespace) -> tuple[Shelf, list[str]]:
    """The casts and cards, with `--cast` first, and a line for each file in the home folder that can't be played."""
    casts, bad_casts = all_casts(home() / "casts")
    own_cards, bad_cards = folder_cards(home() / "cards")
    if flags.cast is not None:
        chosen = load_cast(flags.cast, home() / "casts")
        casts = [chosen, *(cast for cast in casts if cast.title != chosen.title)]
    added = [card for path in flags.cards or () for card in load_cards(path)]
    cards = tuple(dict.fromkeys((*shipped_cards(), *own_cards, *added)))
    return Shelf((*casts, *cards)), [str(problem) for problem in (*bad_casts, *bad_cards)]
