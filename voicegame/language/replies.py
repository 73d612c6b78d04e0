"""Reads a reply to a yes/no question, in whatever words it comes."""

from dataclasses import dataclass, field
from typing import Generic, Literal, Protocol, TypeVar

from voicegame.language.clauses import WHOLE, Clause, Phrase, clauses, last_version, pattern, phrases
from voicegame.language.lexicon import descriptive, inverted, key, listed
from voicegame.language.words import LONGEST

Answer = Literal["yes", "no", "unsure", "repeat", "other"]

# A plain yes or no stands with up to this many unknown words beside it: "yes, big round ones".
_MOST_UNKNOWN = 6
_WILLING = ("willing", "unwilling")

Claim = TypeVar("Claim")


@dataclass(frozen=True)
class Statement(Generic[Claim]):
    # What it says is so, if every word of it could be read.
    claim: Claim | None
    # It speaks of something that the question didn't ask about, and of nothing that it did.
    is_unrelated: bool = False


class Topic(Protocol[Claim]):
    """The question that was asked, for reading a statement against it: "she's blonde" is no to "red hair?"."""

    def read(self, text: str) -> Statement[Claim]: ...

    def parts(self, every: bool) -> Claim | None:
        """What "both", or else "one of them", says of a question with two parts."""

    def settles(self, *claims: Claim) -> bool | None: ...


@dataclass
class _Reply(Generic[Claim]):
    """What the clauses of one reply have said."""

    verdicts: set[bool] = field(default_factory=set)
    # It holds "yes" or "no" itself, and not only an idiom.
    is_plain: bool = False
    statements: list[tuple[Clause, Statement[Claim]]] = field(default_factory=list)


def read_answer(text: str, topic: Topic[Claim] | None = None) -> Answer:
    if len(text) > LONGEST:
        return "other"
    heard = phrases(text)
    meant = last_version(heard)
    if _says("repeat", meant) or _says("repeat", heard):
        return "repeat"
    if _says("unsure", meant) and not _says("request", meant):
        return "unsure"
    # "Okay" answers "shall we play again?", but not "does she have a hat?", and "okay, thanks" answers nothing.
    cut = clauses(meant)
    if cut and all(clause.roles[0] in _WILLING for clause in cut) and topic is None and not _says("thanks", meant):
        willing = {WHOLE[clause.roles[0]] for clause in cut}
        return "other" if len(willing) > 1 else "yes" if True in willing else "no"
    reply = _read(cut, topic)
    claims = [statement.claim for _, statement in reply.statements if statement.claim]
    implied = topic.settles(*claims) if claims and topic else None
    verdicts = reply.verdicts if implied is None else reply.verdicts | {implied}
    if len(verdicts) != 1 or _is_in_doubt(reply, implied is not None):
        return "other"
    return "yes" if True in verdicts else "no"


def _says(name: str, found: list[Phrase]) -> bool:
    """Whether a pattern matches anywhere but inside an idiom: "you can say that again" asks for no repeat."""
    text, idioms = "", []
    for phrase in found:
        if phrase.role in ("agree", "deny", "unwilling", "filler") and " " in phrase.text:
            idioms.append((len(text), len(text) + len(phrase.text)))
        text += phrase.text + " " * bool(phrase.text)
    matches = pattern(name).finditer(text.rstrip())
    return any(not any(start <= match.start() and match.end() <= end for start, end in idioms) for match in matches)


def _read(cut: list[Clause], topic: Topic[Claim] | None) -> _Reply[Claim]:
    reply: _Reply[Claim] = _Reply()
    for clause, following in zip(cut, [*cut[1:], Clause([Phrase("pause")])], strict=False):
        role = clause.roles[0]
        runs_into_answer = following.roles[0] in WHOLE and not following.after
        if role in _WILLING:
            continue
        if role in WHOLE:
            # The "no" of "no glasses" belongs to the next clause.
            if not (clause.text in listed("replies.determiners") and _follows_no(following)):
                reply.verdicts.add(WHOLE[role])
                reply.is_plain |= role in ("yes", "no")
        elif runs_into_answer and _denies_answer(clause):
            return _Reply()
        elif "word" in clause.roles or "other" in clause.roles:
            _read_statement(clause, reply, topic)
        elif claim := _counted(clause, topic):
            reply.statements.append((clause, Statement(claim)))
        elif clause.roles == ["sure"] and clause.after in WHOLE:
            # "No for sure" is only no.
            continue
        elif not (runs_into_answer and _leads_in(clause, following)) and (polarity := _polarity(clause)) is not None:
            reply.verdicts.add(polarity)
    return reply


def _follows_no(clause: Clause) -> bool:
    return clause.after == "no" and clause.phrases[0].role == "word"


def _denies_answer(clause: Clause) -> bool:
    """Whether a clause denies the answer after it, which leaves none: "that's not a (yes)", "I didn't say (no)"."""
    roles, last = clause.roles, clause.phrases[-1]
    hanging = last.role in ("article", "doubt", "word") or last.text in listed("replies.saying") or roles == [last.role]
    return bool({"not", "doubt"} & {*roles}) and hanging


def _leads_in(clause: Clause, answer: Clause) -> bool:
    """Whether a clause only introduces the answer after it: "that would be a (no)", "she has (neither)"."""
    roles = clause.roles
    is_object = answer.text.split()[0] in listed("replies.determiners") and answer.roles[0] == "deny"
    return not {"not", "false"} & {*roles} and (is_object or roles[-1] == "article" or roles[0] != "subject")


def _asks(clause: Clause) -> bool:
    """Whether the verb comes before its subject: "does she?", "does yours have a hat?"."""
    verb, subject = (*(p for p in clause.phrases if p.role not in ("filler", "hesitation")), Phrase(""))[:2]
    return verb.role == "verb" and (subject.role in ("subject", "thing") or subject.text in listed("replies.listener"))


def _polarity(clause: Clause) -> bool | None:
    """The verdict of a clause of small words alone: "she does", "that's not true", "certainly"."""
    roles = clause.roles
    turns = sum(role in ("not", "doubt", "false") for role in roles)
    if _asks(clause):
        return None
    subject = next((index for index, role in enumerate(roles) if role in ("subject", "thing")), len(roles))
    stated = (bool({"verb", "seem"} & {*roles[subject:]}) or roles in (["seem"], ["seem", "verb"])) and roles[
        -1
    ] != "article"
    if stated and not turns and not {"true", "sure"} & {*roles} and pattern("empty").search(clause.text):
        return None
    return turns % 2 == 0 if turns or stated or {"true", "sure"} & {*roles} else None


def _counted(clause: Clause, topic: Topic[Claim] | None) -> Claim | None:
    roles = {*clause.roles}
    counts = {"both", "some"} & roles and not {"not", "doubt", "false"} & roles
    return topic.parts("both" in roles) if topic and counts else None


def _read_statement(clause: Clause, reply: _Reply[Claim], topic: Topic[Claim] | None) -> None:
    small = inverted("lexicon.roles")
    # The fillers of a reply may matter to a trait: "hair *on* his chin", "*one* eye".
    needed = [
        p for p in clause.phrases if p.role not in ("sure", "filler") or key(p.text) in small or key(p.text) == "1"
    ]
    text = " ".join("not" if phrase.role == "doubt" else phrase.text for phrase in needed)
    if topic is None or _asks(clause) or "other" in clause.roles:
        if _follows_no(clause) and any(descriptive().get(word) == "things" for word in key(text).split()[:2]):
            reply.verdicts.add(False)
            reply.is_plain = True
        reply.statements.append((clause, Statement(None)))
        return
    statement = topic.read(text)
    if _follows_no(clause):
        # "No glasses" denies glasses, but "no blonde" to "red hair?" has only lost its comma.
        denied = topic.read(f"no {text}")
        lost_comma = statement.claim and topic.settles(statement.claim) is False
        settles = denied.claim and topic.settles(denied.claim) is not None
        statement = statement if lost_comma and not settles else denied
    reply.statements.append((clause, statement))


def _is_in_doubt(reply: _Reply[Claim], implied: bool) -> bool:
    """Whether something else in the reply makes its verdict unsafe."""
    unread = [clause for clause, statement in reply.statements if statement.claim is None]
    if any(pattern("aside").search(clause.text) for clause in unread):
        return True
    if unread and not (reply.is_plain and sum(clause.roles.count("word") for clause in unread) <= _MOST_UNKNOWN):
        return True
    for clause, statement in reply.statements if not implied else ():
        # "Yes, she has a hat" to "glasses?" has misheard the question.
        if statement.is_unrelated and reply.verdicts == {True} and not clause.is_added:
            return True
        # An idiom that runs on may be no idiom: "not one earring".
        if clause.after in ("agree", "deny"):
            return True
    return False
