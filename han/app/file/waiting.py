"""Progress, and a Stop button, for work in the background."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from han.app import plain
from han.app.jobs import Job, soon_done


def finished(tasks: Sequence[Job[Any]]) -> bool:
    """Whether all are done, raising the error of one that failed. If not, shows progress."""
    if done := soon_done(tasks):
        for task in tasks:
            task.result()
    else:
        show(tasks)
    return done


def show(tasks: Sequence[Job[Any]]) -> None:
    """Reruns the page once they are done."""
    if stopped := [task for task in tasks if task.stopped]:
        bar = st.container(horizontal=True, vertical_alignment="center")
        bar.markdown("Stopped.", width="content")
        if bar.button("Start again", key=f"start-{id(tasks[0])}", icon=":material/play_arrow:"):
            for task in stopped:
                task.start()
            st.rerun()
    else:
        _progress(tasks)


@st.fragment(run_every=0.5)
def _progress(tasks: Sequence[Job[Any]]) -> None:
    for task in tasks:
        st.progress(min(task.share, 1.0), plain.markdown(task.title))
    bar = st.container(horizontal=True, vertical_alignment="center")
    if bar.button("Stop", key=f"stop-{id(tasks[0])}", icon=":material/stop:"):
        for task in tasks:
            task.stop()
    bar.caption("You can use the other pages meanwhile. The work goes on.")
    if all(task.done or task.stopped for task in tasks):
        st.rerun()
