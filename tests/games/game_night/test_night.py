import json
from dataclasses import replace
from functools import cache

import pytest

from tests.games.game_night.family import FOUR, Family
from tests.sitting import Sitting, first_state, playing, rules_of
from voicegame.games import GAMES
from voicegame.games.game_night.rules import FINALE, PROGRAMME
from voicegame.host.events import Heard
from voicegame.host.records import Damaged
from voicegame.host.state import Menu
from voicegame.host.step import step
from voicegame.host.views import view
from voicegame.players import IllegalMove, Player, team
from voicegame.storage.store import Store, record_of, restored

CAREFUL, CARELESS = {"adult": 0, "child": 0}, {"adult": 0.4, "child": 0.4}


def night(players=FOUR, **choices):
    return Sitting("game-night", players=players, **choices)


def between(place):
    return lambda table: table.game.place == place and not table.game.round


def at(state):
    table = Sitting()
    table.state, table.notes = state, []
    return table


@cache
def whole():
    """One night, and every state that it passed through."""
    states = []
    return Family(1, {"adult": 0.2, "child": 0.2}).play(night(), lambda table: states.append(table.state)), states


def waiting_for(place):
    return at(next(state for state in whole()[1] if rules_of(state).place == place and not rules_of(state).round))


def points(table):
    return {score.player.name: score.points for score in table.game.scores}


def saved(state):
    return json.loads(json.dumps(record_of(playing(state))))


def test_a_night_runs_through_its_rounds_to_one_champion_who_is_the_only_winner_recorded():
    table = whole()[0]
    assert table.logged("round") == [{"number": at, "game": game} for at, game in enumerate(PROGRAMME, 1)]
    assert table.over and table.logged("champion") == table.logged("won")[-1:]
    champion = table.state.seats.player(table.logged("champion")[0]["player"])
    assert [(each.game, each.winner) for each in table.state.household.results] == [("game-night", champion.name)]


def test_each_round_is_explained_once_and_no_card_or_face_comes_twice():
    table = whole()[0]
    script = " ".join(table.script)
    for sentence in ("Take turns asking", "Get through a short card", "Ask me anything", "you lose a life"):
        assert script.count(sentence) == 1
    cards = table.logged("card")
    assert sorted(card["player"] for card in cards[:8]) == sorted([each.colour for each in FOUR] * 2)
    assert len({card["topic"] for card in cards[:12]}) == 12
    assert len({each["character"] for each in table.logged("dealt")}) == PROGRAMME.count("guess-who")


def test_points_are_what_the_log_shows_and_become_extra_lives():
    table, earned, game = whole()[0], dict.fromkeys((each.colour for each in FOUR), 0), ""
    for note in table.notes:
        game = note.fields["game"] if note.type == "round" else game
        if note.fields.get("player") in earned:
            earned[note.fields["player"]] += (note.type == "moved") + 2 * (note.type == "won" and game == "guess-who")
    finale = table.game.last_round.round
    assert {score.player.colour: score.points for score in table.game.scores} == earned
    assert [finale.all_lives(each) for each in FOUR] == [
        1 + (each.age == "child") + earned[each.colour] // 3 for each in FOUR
    ]
    assert len({*earned.values()}) > 1


def test_it_ends_with_a_true_word_for_each_player():
    table = whole()[0]
    words = dict(line.split(", ", 1) for line in table.script[-1 - len(FOUR) : -1])
    assert {*words} == {each.name for each in FOUR} and len({*words.values()}) == len(FOUR)
    found = {
        (deed.about, score.player.colour)
        for score in table.game.scores
        for deed in score.deeds
        if deed.line.endswith(("find", "gamble"))
    }
    hunted = {each["character"] for each in table.logged("dealt")}
    right = {(each["character"], each["player"]) for each in table.logged("guessed") if each["character"] in hunted}
    assert found and found <= right


def test_whoever_has_waited_longest_starts_the_next_round():
    table = waiting_for(2)
    assert (table.listen.expect, bool(table.listen.seconds)) == ("command", True)
    table.wait()
    assert table.listen.player == whole()[0].logged("card")[0]["player"]


def test_a_save_from_any_moment_replays_to_the_same_night():
    for state in whole()[1][::9]:
        assert restored(saved(state), GAMES).match.rules == playing(state).match.rules


def test_a_resumed_night_plays_on_to_a_champion(home):
    states, store = whole()[1], Store(home)
    for state in states[:45]:
        store.keep(state)
    (match,) = Store(home).load_matches(GAMES)
    assert match.match.rules == playing(states[44]).match.rules
    state = first_state("game-night")
    table = Sitting(state=replace(state, saved=(match,), fixtures=replace(state.fixtures, opening="resume")))
    assert table.said.startswith("Back to game night") and table.state.players == FOUR
    assert Family(2, CARELESS).play(table).logged("champion")


@pytest.mark.parametrize("move", [{"is": "Closed"}, {"is": "Jumped", "place": 99}, {"is": "Opened", "game": "chess"}])
def test_a_damaged_save_is_refused(move):
    record = saved(waiting_for(1).state)
    with pytest.raises((Damaged, IllegalMove)):
        restored({**record, "moves": [*record["moves"], move]}, GAMES)


def test_a_latecomer_starts_level_with_the_last_and_a_leaver_keeps_their_points():
    table = waiting_for(5)
    before = points(table)
    leader = max(before, key=before.get)
    table.say("add Ivy", f"remove {leader}", f"add {leader}")
    assert points(table) == {**before, "Ivy": min(before.values())}
    table.say("undo", "undo", "undo")
    assert points(table) == before and table.state.players == FOUR


def test_somebody_who_joins_during_the_cards_gets_one():
    table = waiting_for(1)
    table.say("ready", "referee, add Ivy")
    Family(1, CAREFUL).play(table, between(2))
    assert sorted(card["player"] for card in table.logged("card")) == ["blue", "green", "purple", "red", "yellow"]


def test_the_last_bell_of_a_round_can_be_challenged_between_rounds():
    table = waiting_for(1)
    Family(1, CAREFUL).play(table, lambda table: len(table.logged("card")) == 4 and table.game.round.round.asked == 3)
    name = table.state.seats.player(table.listen.player).name
    table.say("yes")
    assert between(2)(table)
    lost = points(table)[name]
    table.say("challenge", "fair")
    assert between(2)(table) and points(table)[name] == lost + 1


def test_a_revealed_card_is_never_taken_back():
    table = waiting_for(1)
    assert "nothing to take back" in table.say("undo") and between(1)(table)


def test_rounds_can_be_skipped_and_the_skip_undone():
    table = night()
    table.say("skip this round", "skip this round")
    assert between(2)(table)
    assert "Four more rounds" in table.say("how many rounds are left?")
    table.say("undo", "undo")
    assert table.listen.expect == "question" and table.game.place == 0
    table.say("go to the finale", "ready")
    assert table.logged("round")[-1] == {"number": 2, "game": "knockout"}


def test_a_tie_is_played_off():
    table = night(FOUR[:2])
    table.say("go to the finale", "ready")
    finale = replace(table.game.round, put=99)
    match = playing(table.state).match
    match = replace(match, rules=replace(match.rules, round=finale), inner=replace(match.inner, rules=finale))
    table.state = replace(table.state, waiting=replace(table.state.waiting, match=match))
    assert "Sudden death" in table.say("pizza") and not table.logged("won")
    loser = table.listen.player
    table.say("yes")
    assert table.logged("champion") == [{"player": each.colour} for each in FOUR[:2] if each.colour != loser]


def test_one_who_is_left_alone_can_wait_for_company_or_take_the_crown():
    table = night(FOUR[:2])
    assert "needs two" in table.say("skip this round", "remove Dad") and table.listen.seconds is None
    table.say("finale")
    assert table.logged("champion") == [{"player": "red"}]


def test_a_team_takes_the_cards_in_turn():
    table = night((team(FOUR[0], Player("red", "child", "Kit")), FOUR[1]))
    Family(3, CARELESS).play(table, between(5))
    turns = [line for line in table.script if line.startswith(("Mum, ", "Kit, ")) and " about " in line]
    assert [line.split(",")[0] for line in turns] == ["Mum", "Kit"]


def test_a_pause_in_any_round_comes_back_to_the_same_turn():
    for state in whole()[1][3::17]:
        table = at(state)
        table.say("pause", "carry on")
        assert (table.listen.expect, table.listen.player) == (state.listen.expect, state.listen.player)


def test_the_page_shows_each_rounds_own_stage_and_every_button_is_obeyed():
    stages, tried = set(), set()
    for state in whole()[1]:
        for seat in (None, "red"):
            seen = json.loads(json.dumps(view(state, seat)))
            stages.add((seen["stage"], "scores" in seen))
            for says in (each["says"] for each in seen["buttons"]):
                if (moment := (seen["stage"], state.listen.expect, seat, says)) not in tried:
                    tried.add(moment)
                    after, actions = step(state, Heard(says, seat=seat, prompt=state.listen.prompt))
                    assert actions and not after.talk.misses, moment
    rounds = {(name, False) for name in ("guess_who", "yes_or_no", "catch_the_host", "knockout")}
    assert stages == {*rounds, ("game_night", True)}
    standings = view(waiting_for(FINALE).state, None)["scores"]["rows"]
    assert [each["score"] for each in standings] == sorted(points(whole()[0]).values(), reverse=True)


def test_it_is_suggested_to_three_and_starts_with_no_more_questions():
    table = Sitting(players=FOUR[:3])
    assert "game night" in table.said.lower() and "Knockout" not in table.said
    table.say("yes", "start")
    assert table.logged("round") == [{"number": 1, "game": "guess-who"}]


def test_a_suggestion_can_be_turned_down():
    table = Sitting(players=FOUR)
    assert "Knockout" in table.say("no") and table.state.waiting == Menu()
    assert table.say("what games are there?").lower().count("game night") == 1 and "catch" not in table.said.lower()


@pytest.mark.parametrize(("seated", "game"), [(0, "game night"), (1, "guess who"), (2, "game night")])
def test_left_to_choose_the_host_picks_it_unless_somebody_is_alone(seated, game):
    assert game in Sitting(players=FOUR[:seated]).say("You choose.").lower()
