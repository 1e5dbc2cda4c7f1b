"""SDL's events, with the keyboard made to behave the same however slow the frame."""

import pygame

_FIRST_REPEAT, _NEXT_REPEAT = 0.3, 0.04


class EventQueue:
    """Repeats a held key, and leaves text input off until it is wanted.

    SDL's own repeat runs on a timer, so that one tap before a slow frame would come many times. Here a
    key repeats only if a later look at the queue finds it still down, and at most once a look.
    """

    def __init__(self) -> None:
        self._held: pygame.Event | None = None
        self._repeat_at = 0.0
        self._typing = True
        self.want_text(False)

    def want_text(self, typing: bool) -> None:
        """While text input is on, an input method swallows the letter keys."""
        if typing != self._typing:
            self._typing = typing
            pygame.key.start_text_input() if typing else pygame.key.stop_text_input()

    def take(self, now: float) -> list[pygame.Event]:
        events = []
        for event in pygame.event.get():
            events.append(event)
            if event.type == pygame.KEYDOWN:
                self._held, self._repeat_at = event, now + _FIRST_REPEAT
                # A quick typist is ahead of the frame in which a field gets the focus.
                if not self._typing and event.unicode and event.unicode.isprintable():
                    events.append(pygame.Event(pygame.TEXTINPUT, text=event.unicode))
            elif event.type == pygame.WINDOWFOCUSLOST or self._lets_go(event):
                self._held = None
        if self._held and now >= self._repeat_at:
            self._repeat_at = now + _NEXT_REPEAT
            events.append(self._held)
        return events

    def _lets_go(self, event: pygame.Event) -> bool:
        """Whether the held key has come up, or the Ctrl or Shift that it was pressed with."""
        held = self._held
        if held is None or event.type != pygame.KEYUP:
            return False
        return bool(event.scancode == held.scancode or held.mod & ~event.mod)
