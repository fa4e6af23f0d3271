"""Widgets whose values are kept in the workspace, so that they outlive the session."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Field(Generic[T]):
    """Give a widget `value` as its default, and `**widget`."""

    name: str
    value: T
    set: Callable[[Any], None]

    @property
    def widget(self) -> dict[str, Any]:
        """A new key makes Streamlit reset a widget whose value was changed from elsewhere.

        A value that is set through the session's state is lost if a click cuts that run short.
        """
        state, name = st.session_state, self.name
        if state.get(f"{name}-{state.setdefault(name, 0)}", self.value) != self.value:
            state[name] += 1
        key = f"{name}-{state[name]}"
        return {"key": key, "on_change": lambda: self.set(state[key])}
