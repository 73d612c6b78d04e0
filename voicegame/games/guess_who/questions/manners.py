"""Takes the good manners out of a question: "am I looking for a man, dear?" is "is it a man?"."""

import re
from functools import cache

from voicegame.games.guess_who.questions.names import is_common, name_at
from voicegame.games.guess_who.questions.vocabulary import Vocabulary
from voicegame.language.lexicon import data, descriptive, entries, inverted, key, listed, longest, spell, stem


@cache
def _set_off() -> re.Pattern[str]:
    terms = "|".join(term for text in data("lexicon.address").values() for term in entries(text))
    return re.compile(rf"(?:^|,) *({terms}) *(?=[,?.!]|$)", re.IGNORECASE)


def unaddressed(text: str, known: Vocabulary) -> str:
    """Without a term of address that commas set off."""

    def kept(found: re.Match[str]) -> str:
        before, after = spell(text[: found.start()])[-1:], spell(text[found.end() :])[:1]
        # "Does he have a, um, pet?" and "a cat, duck, or dog?" address nobody.
        wanted = {*before} & {*entries(data("lexicon.wanting"))} or (after == ["or"] and key(found[1]) in known.words)
        alone = not before and (not after or key(found[1]) in known.words)
        return found[0] if wanted or alone or name_at(spell(found[1]), 0, known.cast)[0] else ""

    return _set_off().sub(kept, text)


def filter_core(said: list[str], known: Vocabulary) -> list[str]:
    """A trait that is asked of many, less the words that only point at the board."""
    start = longest(listed("lexicon.filters.before"), [stem(word) for word in said], 0)
    # In a cast of left-handers, "left" is a trait.
    if start and stem(said[start - 1]) not in known.words:
        said = said[start:]
    ends = (at for at in range(1, len(said)) if key(" ".join(said[at:])) in listed("lexicon.filters.after"))
    said = said[: next((at for at in ends if stem(said[-1]) not in known.words), len(said))]
    said = [data("lexicon.subjects.anybody") if _is_crowd(word, known) else word for word in said]
    owned = longest(known.phrases, [stem(word) for word in said], 0, known.longest_phrase)
    return (
        [data("lexicon.filters.wearing"), *said[1:]] if said[:1] == [data("lexicon.filters.in")] and not owned else said
    )


def _is_crowd(word: str, known: Vocabulary) -> bool:
    return stem(word) in listed("lexicon.subjects.crowd") - known.words


def plainly(said: list[str], known: Vocabulary) -> list[str]:
    plain: list[str] = []
    stems, start = [stem(word) for word in said], 0
    while start < len(said):
        size = longest(inverted("lexicon.paraphrases"), stems, start)
        phrase = " ".join(stems[start : start + size])
        if size and phrase not in known.phrases:
            plain += inverted("lexicon.paraphrases")[phrase].split()
            start += size
        elif size := _fondness(said, start, known) or _address(stems, start, known):
            start += size
        else:
            plain.append(said[start])
            start += 1
    return plain


def _fondness(said: list[str], start: int, known: Vocabulary) -> int:
    """The length of "our" or "good old" before a name. "Our Lucy" may be a name that the cast lacks."""
    stems = [stem(word) for word in said]
    end = start + longest(listed("names.fond"), stems, start)
    if end in (start, len(said)) or any(name_at(said, at, known.cast)[0] for at in range(start, end)):
        return 0
    named = name_at(said, end, known.cast)[0]
    if stems[start] in listed("names.ours"):
        return end - start if named or not is_common(said[end], known.cast) else 0
    # "Is it old Maria?", but not "is he old, Maria?".
    placed = stems[start - 1] in listed("names.before_fond") if start else False
    return end - start if named and placed else 0


def _address(stems: list[str], start: int, known: Vocabulary) -> int:
    """The length of a term of address that ends a question with no comma."""
    fond = longest(listed("lexicon.address.plain"), stems, start)
    end = start + (fond or longest(listed("lexicon.address.things"), stems, start))
    rest = " ".join(stems[end:])
    if end == start or not start or (rest and rest not in listed("lexicon.roles.filler")):
        return 0
    last = stems[start - 1]
    if stems[end - 1] in known.words or name_at(stems, end - 1, known.cast)[0] or last in listed("lexicon.wanting"):
        return 0
    # "Has she got a ginger pet?"
    had = any(word in listed("lexicon.roles.have") for word in stems[:start])
    return 0 if had and not fond and descriptive().get(last) in ("adjectives", "colours") else end - start
