"""`voicegame people`: shows and erases what the home remembers."""

import json
import sys
from argparse import Namespace

from voicegame.folders import home
from voicegame.host.people.household import Forgotten
from voicegame.notices import Problem
from voicegame.storage.store import Store


def run(flags: Namespace) -> None:
    store = Store(home())
    household = store.load_household()
    if flags.forget is not None:
        if not (member := household.member(flags.forget.strip())):
            raise Problem("commands.unknown_person", name=flags.forget[:40])
        store.remember([Forgotten(member.name)])
        household = store.load_household()
    for news in store.take_news():
        print(news, file=sys.stderr)
    for member in household.members:
        fields = {"name": member.name, "age": member.age, "games": member.games, "wins": member.wins}
        print(json.dumps({**fields, "best_streak": member.best_streak}))
