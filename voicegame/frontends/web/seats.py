"""Which phone has which colour, and which may see a secret."""

from voicegame.frontends.web import limits
from voicegame.frontends.web.door import Guest
from voicegame.notices import Problem


class PhoneSeats:
    def __init__(self) -> None:
        self.held: dict[str, Guest] = {}
        self._deal: object = None
        self._shown_to: dict[str, Guest] = {}

    def is_free(self, colour: str, now: float) -> bool:
        holder = self.held.get(colour)
        return holder is None or (not holder.pages and now - holder.left_at > limits.SEAT_SECONDS)

    def sit(self, guest: Guest, colour: str, now: float) -> None:
        if guest.colour != colour and not self.is_free(colour, now):
            raise Problem("web.seat_taken")
        self.free(guest.colour)
        self.free(colour)
        self.held[colour], guest.colour = guest, colour

    def free(self, colour: str | None) -> None:
        if colour in self.held:
            self.held.pop(colour).colour = None

    def claim_secret(self, guest: Guest, colour: str, deal: object) -> bool:
        """A secret is only ever shown to one phone, and a phone only one secret, however the seats change hands."""
        if deal is not self._deal:
            self._deal, self._shown_to = deal, {}
        if guest not in self._shown_to.values():
            self._shown_to.setdefault(colour, guest)
        return self._shown_to.get(colour) is guest
