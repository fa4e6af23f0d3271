"""Widgets whose values are kept in the workspace, so that they outlive the session."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from han.display import one_line


@dataclass(frozen=True)
class Field:
    """Give a widget `value` as its default, and `**widget`."""

    name: str
    value: Any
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

    def select(self, label: str, titles: dict[Any, str], **looks: Any) -> None:
        """A box that offers these values, and the present one."""
        values = [*dict.fromkeys([*titles, *[self.value] * (self.value is not None)])]
        at = None if self.value is None else values.index(self.value)
        st.selectbox(
            label, values, at, lambda x: one_line(titles.get(x, str(x))), **looks, **self.widget
        )
