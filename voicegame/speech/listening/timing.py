"""Every span of time that decides whose turn it is, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    # The silence that ends an utterance which sounds finished: a whole answer, question or command, or a free reply.
    after_answer: float = 0.16
    after_question: float = 0.26
    after_command: float = 0.4
    after_reply: float = 0.3
    # ... which is a free reply of a sentence or more, or one whose words were hard to make out.
    after_sentence: float = 0.48
    after_mumble: float = 0.8
    # ... which means nothing so far, or has no words in it.
    after_words: float = 0.6
    # ... which means something but sounds unfinished, and which trails off ("does he have... um").
    after_doubt: float = 0.7
    after_trailing: float = 1.8
    # The most that a speaker's own pace can make of the shorter ones.
    slowest: float = 1.2
    # Recognition starts in a pause of this length.
    pause: float = 0.09
    # Speech that starts this soon after a reply has ended, and before the host has finished, is more of that reply.
    goes_on: float = 1.5

    # Kept from before the first sound and after the last, for the recogniser.
    lead_in: float = 0.3
    lead_out: float = 0.25
    # Longer speech is cut into utterances.
    longest: float = 13.0
    # On standby, and of a television's talk, only this much of an utterance is recognised.
    opening: float = 3.0
    # A sound with no words in it was an attempt to speak only if it held this much speech.
    attempt: float = 0.4
    # Speech that starts this soon after a question does is no answer to it, and may be its echo.
    too_soon: float = 0.35
    # Speech that starts this near the end of a question answers it, however short the question is.
    on_its_heels: float = 0.1
    # Speech over the host for this long lowers the host's voice.
    duck_after: float = 0.25

    # It takes this long to notice speech, so a buzzer or a time-out waits to see if any began before it.
    settle: float = 0.2
    # Added once to a timer that a noise stopped.
    grace: float = 1.0

    # Likely replies are rendered ahead at this pace, which leaves room for real work.
    prepare_every: float = 0.25

    # A device that moves no samples for this long is lost.
    stall: float = 2.0
    # The first and the longest wait before a lost device is tried again.
    reopen: float = 2.0
    reopen_at_most: float = 8.0
