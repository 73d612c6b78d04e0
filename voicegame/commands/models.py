"""`voicegame models`: lists the speech models, fetches them ahead of time, and repairs them."""

import sys
from argparse import Namespace

from voicegame.folders import models_folder
from voicegame.notices import Problem, notice
from voicegame.speech.models import manifest, model_store
from voicegame.speech.recognition import recognisers
from voicegame.speech.voices import catalogue as voices

DEFAULT_PLAY = (recognisers.DEFAULT, voices.MODELS[voices.DEFAULT])


def run(flags: Namespace) -> None:
    models(flags.names, flags.fetch or flags.all, flags.all)


def models(names: list[str], fetch: bool, everything: bool) -> None:
    catalogue = manifest.catalogue()
    wanted = [manifest.find(name).name for name in names]
    if everything:
        wanted = list(catalogue)
    elif fetch and not wanted:
        wanted = list(DEFAULT_PLAY)

    # One model that cannot be had must not keep the others away.
    problems = []
    for name, model in catalogue.items():
        try:
            if model_store.damage(name, thorough=True):
                _tell(notice("models.repairing", title=model.title))
                model_store.repair(name, _tell)
            elif name in wanted:
                model_store.ensure(name, _tell)
        except Problem as problem:
            problems.append((name, problem))

    for name, model in catalogue.items():
        if model_store.damage(name, thorough=name in dict(problems)):
            state = notice("models.state_damaged")
        else:
            state = (
                notice("models.state_installed") if model_store.is_installed(name) else notice("models.state_missing")
            )
        print(notice("models.row", **vars(model), megabytes=model.megabytes, state=state))
    print(notice("models.folder", folder=models_folder()))
    for _, earlier in problems[:-1]:
        _tell(str(earlier))
    if problems:
        raise problems[-1][1]


def _tell(line: str) -> None:
    print(line, file=sys.stderr)
