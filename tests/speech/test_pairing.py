import numpy as np

from voicegame.speech.devices.pairing import Batch, Pairing, Vitals

BLOCK = 320
HISS, ZEROS, LOUD = (np.full(BLOCK, level, np.float32) for level in (1e-4, 0, 0.3))


def test_uneven_deliveries_settle_to_a_steady_delay():
    pairing, rng, sent, taken = Pairing(), np.random.default_rng(0), 0, []
    for block in range(400):
        ahead = max((block + 1) * BLOCK + int(rng.integers(-200, 200)), sent)
        pairing.played(np.arange(sent, ahead, dtype=np.float32))
        sent = ahead
        taken.append(pairing.heard(ZEROS)[1])
    assert set(np.diff(np.concatenate(taken[20:]))) == {1}


def test_what_was_played_never_falls_far_behind_after_the_microphone_drops_samples():
    pairing = Pairing()
    for block in range(400):
        pairing.played(np.full(BLOCK, block, np.float32))
        if not 50 <= block < 80:
            _, taken = pairing.heard(ZEROS)
    assert taken[-1] >= 397


def lags(blocks, played_by):
    """How far the played samples are behind the heard ones, when both devices count up."""
    pairing, sent, pairs = Pairing(), 0, []
    for block in range(blocks):
        pairing.played(np.arange(sent, max(played_by(block), sent), dtype=np.float32))
        sent = max(played_by(block), sent)
        pairs.append(pairing.heard(np.arange(block * BLOCK, (block + 1) * BLOCK, dtype=np.float32)))
    return np.concatenate([heard - played for heard, played in pairs]), pairing.held


def test_a_late_loudspeaker_does_not_move_the_echo():
    lag, held = lags(400, lambda block: (block + 1 - block % 4 * (200 <= block < 204)) * BLOCK)
    assert (len(set(lag)), held) == (1, 0)


def test_the_microphone_goes_on_without_a_loudspeaker():
    lag, held = lags(400, lambda block: min(block + 1, 100) * BLOCK)
    assert len(lag) >= 395 * BLOCK
    assert held <= 0.08


def run(vitals, seconds, heard, played=ZEROS):
    return [vitals.dead(heard, played) for _ in range(50 * seconds)][-1]


def test_a_microphone_whose_hiss_stops_is_dead_until_it_returns():
    vitals = Vitals()
    assert (run(vitals, 30, HISS), run(vitals, 2, ZEROS), run(vitals, 6, ZEROS)) == (False, False, True)
    assert not vitals.dead(HISS, ZEROS)


def test_a_microphone_that_stops_hearing_the_loudspeaker_is_dead():
    vitals = Vitals()
    assert (run(vitals, 4, LOUD, LOUD), run(vitals, 60, ZEROS), run(vitals, 3, ZEROS, LOUD)) == (False, False, True)


def test_a_gated_microphone_beside_headphones_is_not_dead():
    vitals = Vitals()
    for _ in range(5):
        assert not any((run(vitals, 6, ZEROS, LOUD), run(vitals, 1, LOUD, LOUD), run(vitals, 30, ZEROS)))


def test_quiet_is_sent_in_lots_but_a_sound_is_sent_at_once():
    batch = Batch()
    lots = [batch.add(HISS, ZEROS) for _ in range(402)] + [batch.add(LOUD, ZEROS)]
    assert sum(lot is None for lot in lots[300:400]) == 80
    assert lots[-1][0][-1] == LOUD[0]
    assert sum(len(lot[0]) for lot in lots if lot) == 403 * BLOCK
