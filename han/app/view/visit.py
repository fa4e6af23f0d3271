"""A visitor's view on the server, moved on by the actions that their browser's tab sends.

The tab keeps the last view that it heard, and every action since. It sends them all until it hears
that they are applied, so none is lost or applied twice, and a new server can take up the visit.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

from han import checkpoint
from han.app import cards
from han.app.view import link, strikes
from han.app.view.fields import View, checked
from han.errors import HanError


@dataclass
class Visit:
    token: str = field(default_factory=lambda: token_hex(8))
    view: View = field(default_factory=View)
    applied: int = 0  # the last action's number; 0 until the tab has answered
    version: int = 0  # lets the tab tell a late message from a new one
    notices: list[str] = field(default_factory=list)  # they stand until the view changes

    def show(self, view: View) -> None:
        if view != self.view:
            self.view, self.notices = view, []
            self.version += 1

    def receive(self, actions: Iterable[Mapping[str, Any]]) -> None:
        problems: list[str] = []
        for action in actions:
            if action["id"] > self.applied:
                try:
                    self.show(self._after(action["kind"], action.get("value"), problems))
                except HanError as error:
                    problems.append(str(error))
                self.applied = action["id"]
                self.version += 1
        self.notices = problems or self.notices

    def _after(self, kind: str, value: Any, problems: list[str]) -> View:
        view = self.view
        match kind:
            case "resume":
                view = View(**checked(value))
                return view.changed(struck=strikes.joined(view.text, view.struck))
            case "arrive":
                view, found = link.followed(view, value, list(checkpoint.available()))
                problems += found
                return _filled(view)
            case "type":
                return view.changed(**checked({"text": value}))
            case "set":
                return view.changed(**checked(value))
            case "strike":
                return view.toggled(checked({"struck": [value]})["struck"][0])
            case "example":
                return view.replaced(**checked({"text": value}), example=True)
            case "open":
                saved = checked({"saved": value})["saved"]
                return view.replaced(text=saved.results[0].text, saved=saved)
            case "lead":
                return view.led_by(str(value))
            case "undo":
                return view.undone()
        raise HanError("This page is out of date. Reload it.")

    def reply(self) -> dict[str, Any]:
        """What the tab is told."""
        return {
            "token": self.token,
            "version": self.version,
            "applied": self.applied,
            "view": self.view.to_dict() if self.applied else None,
        }


def _filled(view: View) -> View:
    """A first visit starts on the default checkpoint and its first example."""
    view = view.changed(checkpoints=view.checkpoints or cards.opening())
    if view.text or not view.checkpoints:
        return view
    return view.changed(text=next(iter(cards.examples(view.checkpoints[0]).values())), example=True)
