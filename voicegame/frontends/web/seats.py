"""Which phone has which colour, and which may see a secret. Both outlast a restart."""

from hashlib import sha256
from time import monotonic, time

from voicegame.frontends.web import limits
from voicegame.frontends.web.door import Guest
from voicegame.notices import Problem
from voicegame.players import COLOURS
from voicegame.storage.passes import Kept, Passes

_MOST_DEALS = 40


class PhoneSeats:
    def __init__(self, passes: Passes | None = None) -> None:
        self._passes, kept = passes, passes.load() if passes else Kept()
        since = time() - kept.at
        self.held = {
            colour: Guest(digest, colour, returning=True, left_at=monotonic() - since)
            for colour, digest in kept.seats
            if colour in COLOURS
        }
        # A deal, a colour, and the pass to which that card was shown.
        self._shown = list(kept.shown)

    def is_free(self, colour: str, now: float) -> bool:
        holder = self.held.get(colour)
        return holder is None or (not holder.pages and now - holder.left_at > limits.SEAT_SECONDS)

    def sit(self, guest: Guest, colour: str, now: float) -> None:
        if guest.colour != colour and not self.is_free(colour, now):
            raise Problem("web.seat_taken")
        self.free(guest.colour)
        self.free(colour)
        self.held[colour], guest.colour, guest.returning = guest, colour, False
        self.keep()

    def free(self, colour: str | None) -> None:
        if colour in self.held:
            self.held.pop(colour).colour = None
            self.keep()

    def claim_secret(self, guest: Guest, colour: str, deal: str) -> bool:
        """A secret is only ever shown to one phone, and a phone only one secret, however the seats change hands."""
        claim = (deal := sha256(deal.encode()).hexdigest(), colour, guest.digest)
        if not any(other == deal and (seat == colour or digest == guest.digest) for other, seat, digest in self._shown):
            self._shown = [*self._shown, claim][-2 * _MOST_DEALS :]
            self.keep()
        return claim in self._shown

    def keep(self) -> None:
        if self._passes:
            seats = tuple((colour, guest.digest) for colour, guest in self.held.items())
            self._passes.save(Kept(time(), seats, tuple(self._shown)))
