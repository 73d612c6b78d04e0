"""A family that plays a game night: it asks fair questions, slips now and then, and rings for the host's slips."""

from random import Random

from tests.games.reader.players import sensible
from voicegame.games.catch_the_host import rules as catching
from voicegame.games.guess_who.opponent import splits
from voicegame.games.guess_who.questions.phrasing import ask
from voicegame.games.guess_who_table import rules as hunting
from voicegame.players import YOU, Player

FOUR = (
    Player("red", name="Mum"),
    Player("blue", name="Dad"),
    Player("green", "child", "Theo"),
    Player("yellow", name="Gran"),
)
# The share of answers on which each age says a forbidden word.
SLIPS = {"adult": 1 / 12, "child": 1 / 6}
QUESTIONS = """Do you like pizza?|Where do you live?|Have you got a dog?|How old are you?|Can you ride a bike?
|Are you tired?|What did you have for breakfast?|Who is your best friend?|Would you eat a worm?
|Is it cold in there?|Have you ever been to France?|What's your favourite colour?|Do you brush your teeth?
|Are you a robot?|Why are you so slow?|How many legs have you got?|You like cats, don't you?|Did you go to school?
|Are you scared of the dark?|Tea or coffee?|Do you want a biscuit?|When is your birthday?|Can you hear me?
|Do you like football?|Will you come to my party?|Did you just say yes?"""


def round_of(table):
    """The rules of the round in play, or of a game that is played alone."""
    return table.game.round if hasattr(table.game, "opened") else table.game


class Family:
    def __init__(self, seed, slips=SLIPS):
        self.rng, self.slips = Random(f"family {seed}"), slips
        self.questions = self.rng.sample(every := QUESTIONS.replace("\n", "").split("|"), len(every))

    def move(self, table):
        """Who speaks and their words, or None for a silence."""
        rules, listen = round_of(table), table.listen
        if listen.expect == "command":
            return None
        if isinstance(rules, hunting.Rules):
            return self._hunt(table, rules)
        if isinstance(rules, catching.Rules):
            return self._ring(table, rules) if listen.expect == "bling" else (rules.asker, self._bait(rules))
        if self.rng.random() < self.slips[rules.speaker.age]:
            return listen.player, self.rng.choice(("Yes", "No", "No I don't", "Yes it is"))
        question = table.script[-1].split(": ")[-1]
        return listen.player, sensible(question, rules.round.used, self.rng)

    def play(self, table, until=lambda table: False):
        for _ in range(1500):
            if table.over or until(table):
                return table
            move = self.move(table)
            table.say(move[1]) if move else table.wait()
        raise AssertionError(f"stuck: {table.script[-8:]}")

    def _hunt(self, table, rules):
        cast, board = rules.setup.cast, sorted(rules.board(YOU))
        if rules.phase == "confirm":
            return rules.guesser, "Final answer"
        useful = list(splits(cast, frozenset(board)))
        if not useful or (len(board) <= 3 and self.rng.random() < 0.25):
            earned = len(board) == 1 and rules.asker in rules.may_guess
            return rules.asker if earned else rules.up, f"Is it {self.rng.choice(board)}?"
        child = table.state.seats.player(rules.up).age == "child"
        return rules.up, ask(self.rng.choice(useful if child else useful[:6]), cast)

    def _bait(self, rules):
        roll = self.rng.random() if rules.last else 1
        if roll < 0.15:
            return " ".join(rules.last.answer.rstrip(".!?").split(". ")[-1].split()[-3:]).capitalize() + "?"
        if roll < 0.25:
            return self.rng.choice(("Really?", "Are you sure?"))
        self.questions.append(self.questions.pop(0))
        return self.questions[-1]

    def _ring(self, table, rules):
        if self.rng.random() < (0.85 if rules.last.slip else 0.03):
            player = self.rng.choice(rules.players)
            return player.colour, f"Bling {player.name or player.colour}!"
        return None
