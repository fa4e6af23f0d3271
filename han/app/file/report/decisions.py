"""The themes that a visitor has tracked, renamed, merged or hidden. They are kept with the file."""

from collections.abc import Sequence

import streamlit as st

from han.app import plain
from han.app.workspace import Item, Workspace
from han.data import SavedThemesError, Source, read_table
from han.errors import HanError
from han.report.themes import definitions
from han.report.themes.definitions import Definition
from han.report.themes.findings import Findings
from han.report.themes.theme import Theme

_KEY = "themes"
_Themes = tuple[Definition, ...]


class Decisions:
    """A file with none begins with those that wait for a file, or else those of the one before."""

    def __init__(self, item: Item) -> None:
        self._item, workspace = item, Workspace(item.visitor)
        self.history: list[_Themes] = st.session_state.setdefault(f"themes-before-{item.id}", [])
        own: _Themes | None = item.read(_KEY, _Themes, None)
        self.themes: _Themes = own or ()
        older = (x.read(_KEY, _Themes, ()) for x in workspace.files() if x.added < item.added)
        if waiting := workspace.read(_KEY, _Themes, ()):
            self.add(waiting)
            workspace.write(_KEY, ())
        elif own is None and (carried := next(filter(None, older), ())):
            self.add(carried)
            st.toast("Your themes came over from your last file. Undo leaves them out.")

    @plain.refusals()
    def replace(self, old: Sequence[Theme], new: Sequence[Definition]) -> None:
        gone = {(theme.among, theme.name) for theme in old}
        self.history.append(self.themes)
        self.themes = definitions.joined([x for x in self.themes if x.key not in gone], new)
        self._item.write(_KEY, self.themes)

    def add(self, themes: Sequence[Definition]) -> None:
        self.replace([], themes)

    def rename(self, theme: Theme, findings: Findings, name: str | None) -> None:
        """To another theme's name merges the two, and to None hides it."""
        both = [
            theme,
            *(x for x in findings.shown(theme.among) if x.name == name and x is not theme),
        ]
        self.replace(both, [part for each in both for part in each.definitions(name)])

    @plain.refusals()
    def undo(self) -> None:
        self._item.write(_KEY, self.history.pop() if self.history else self.themes)


def take_themes(uploaded: Item) -> bool:
    """If the upload is saved themes, they go to the open file, or wait for the next."""
    name, path = uploaded.name, uploaded.path
    try:
        if name.lower().endswith(".json") and uploaded.size <= definitions.MAX_BYTES:
            read_table(Source(name, lambda: path.open("rb"), uploaded.size), None, None)
    except SavedThemesError:
        content = path.read_bytes()
        uploaded.delete()
        Workspace(uploaded.visitor).write(_KEY, definitions.from_json(content, name))
        st.toast(plain.markdown(f"{name} holds themes, for the open file or else the next."))
        return True
    except HanError:  # the page says so, once the file is open
        pass
    return False
