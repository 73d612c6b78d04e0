"""What happens at the table (events), and what the host does about it (actions)."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from voicegame.host.people.household import Change
from voicegame.language.acts import Acts
from voicegame.players import Age, Player

Expect = Literal["question", "answer", "confirm", "reply", "bling", "command"]
Sound = Literal["turn", "bell", "move", "win"]


@dataclass(frozen=True)
class Heard:
    """An utterance, spoken or typed."""

    text: str
    # The forbidden words that the sound leaves no doubt about. None for typed words: the text decides.
    forbidden: tuple[str, ...] | None = None
    # The chance that the words mean what the speaker did, or if they mean nothing now, how clear they were.
    confidence: float = 1.0
    clip: int | None = None
    # It began before the host's closing line did, so it can be a command but not an answer to that line.
    early: bool = False
    # The colour of the phone that it was typed on.
    seat: str | None = None
    # A forbidden word that was too close to call.
    close: bool = False
    # It followed so soon on the last utterance that it may be the rest of it.
    goes_on: bool = False
    # The host has asked about these very words, and been told that they are right.
    checked: bool = False
    # For a button: the prompt at which it was pressed, and what was being asked then (`views.asking`).
    prompt: int | None = None
    asking: str = ""
    # What it comes to, once it has been read. A button's needs no reading.
    acts: Acts | None = None


@dataclass(frozen=True)
class Noise:
    """Somebody seemed to speak, but there were no words in it."""


@dataclass(frozen=True)
class TimedOut:
    """Nobody began to speak in time. Dropped when `prompt` is no longer the one in force."""

    prompt: int


@dataclass(frozen=True)
class Buzzed:
    """A Bling button or key."""

    colour: str
    prompt: int | None = None


@dataclass(frozen=True)
class Typing:
    """Somebody has begun to type on a page, which is their phone if there is a `seat`."""

    seat: str | None


@dataclass(frozen=True)
class Joined:
    """A phone took a seat."""

    colour: str
    name: str = ""
    age: Age = "adult"


@dataclass(frozen=True)
class Left:
    """A phone gave up its seat, or the table page took somebody out."""

    colour: str


@dataclass(frozen=True)
class Edited:
    """The table page changed this player's name or age. With no colour, it seated them."""

    player: Player


@dataclass(frozen=True)
class Paired:
    """The table page picked this player for a game for two, to play whoever was picked before."""

    colour: str


@dataclass(frozen=True)
class Shelved:
    """Something to play with, such as a cast, has been made or changed on the table page."""

    thing: object


@dataclass(frozen=True)
class Trouble:
    """The front end has bad news to be spoken, such as a full disk or a lost microphone."""

    text: str


# These answer no question, so they never cut the host off.
News = Joined | Left | Edited | Typing | Shelved | Trouble
Event = Heard | Noise | TimedOut | Buzzed | Paired | News


class Cue(Enum):
    """What the host tells a game, besides words and buzzers."""

    BEGUN = auto()
    RESUMED = auto()
    # For a pause, or for the question of quitting.
    SET_ASIDE = auto()
    # The table has moved on, so a match that is finished can no longer be disputed.
    CLOSED = auto()
    TIMED_OUT = auto()
    NOISE = auto()
    # The words were too doubtful to pass on, or made no sense.
    MISSED = auto()
    # The player has said that the host's check was wrong.
    ASKED_AGAIN = auto()
    PHONE_JOINED = auto()


@dataclass(frozen=True)
class TakenBack:
    """This later state of the match was logged, and has been dropped."""

    match: object


@dataclass(frozen=True)
class Reseated:
    """Somebody has joined, left or been renamed, and this is the whole table now."""

    table: tuple[Player, ...]


# A game is told only of words that it has read as its move.
GameEvent = Heard | Buzzed | Reseated | TakenBack | Cue


@dataclass(frozen=True)
class Say:
    text: str
    # Lines for a person to read, printed wherever the host's own are.
    handout: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ring:
    sound: Sound
    # The forbidden word that rang the bell, for a page to show.
    word: str = field(default="", compare=False)


@dataclass(frozen=True)
class Replay:
    """Play back what was heard, for a challenge."""

    clip: int


@dataclass(frozen=True)
class Note:
    """A line for the event log."""

    type: str
    fields: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Listen:
    """Wait for the players. It ends every list of actions that does not end in `Quit`."""

    expect: Expect
    player: str
    prompt: int = 0
    # From when the host stops until the player starts. None waits for ever.
    seconds: float | None = None
    # What the likely utterances turn on: names, traits, answers, commands.
    phrases: tuple[str, ...] = ()
    # The forbidden words in force.
    forbidden: tuple[str, ...] = ()
    # Utterances whose replies are worth rendering ahead.
    likely: tuple[str, ...] = ()
    # Only the wake phrase matters: long talk need not be recognised, and nothing heard is logged or shown.
    standby: bool = False
    # A question may be about anything at all.
    any_words: bool = False

    @property
    def free(self) -> bool:
        """Any words will do, so none are weighed against their rivals or checked."""
        return self.expect == "reply" or self.any_words


@dataclass(frozen=True)
class Quit:
    pass


@dataclass(frozen=True)
class Remember:
    change: Change


@dataclass(frozen=True)
class Write:
    """A cast for the home folder, as the rows of its spreadsheet. The next line is said only if it is written."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    # Each new name, with the one that it has in the file.
    renamed: tuple[tuple[str, str], ...] = ()


# These make no sound, and are done before any line is said.
Quiet = Note | Remember | Write
Action = Say | Ring | Replay | Quiet | Listen | Quit
