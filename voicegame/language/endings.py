"""Whether words so far can be a whole sentence."""

from voicegame.language.lexicon import data, entries, listed
from voicegame.language.words import words


def cannot_end(text: str) -> bool:
    """Whether the last word is one that ends no sentence of any kind."""
    return "".join(words(text)[-1:]) in entries(data("lexicon.never_last"))


def trails_off(text: str) -> bool:
    """Whether the speaker has stopped in mid-sentence, and so deserves more time."""
    said = words(text)
    trailing = entries(data("lexicon.trailing"))
    if not said or " ".join(said[-2:]) in entries(data("lexicon.tags.endings")):
        return False
    if len(said) > 4 and said[-3] not in trailing:
        # "Yours has a hat, hasn't he?"
        verb = said[-2].removesuffix("n't")
        if verb in listed("lexicon.tags.verbs") and said[-1] in listed("lexicon.tags.subjects"):
            return False
    if said[-1] in entries(data("lexicon.trailing_adjectives")):
        return any(word in listed("lexicon.before_a_noun") for word in said[-2:-1])
    return said[-1] in trailing
