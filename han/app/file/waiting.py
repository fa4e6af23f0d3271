"""Progress, and a Stop button, for work in the background."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from han.app import plain
from han.app.jobs import Job, soon_done
from han.app.workspace.database import StorageError
from han.errors import ModelError


def finished(jobs: Sequence[Job[Any]]) -> bool:
    """Whether all are done, raising the error of one that failed. If not, shows progress."""
    if not soon_done(jobs):
        show(jobs)
        return False
    for job in jobs:
        if isinstance(job.future.exception(), ModelError | StorageError):  # these may pass
            st.button("Try again", f"again-{id(job)}", on_click=job.start)
        job.result()
    return True


def show(jobs: Sequence[Job[Any]]) -> None:
    """Reruns the page as each one ends."""
    if stopped := [job for job in jobs if job.stopped]:
        bar = st.container(horizontal=True, vertical_alignment="center")
        bar.markdown("Stopped.", width="content")
        if bar.button("Start again", key=f"start-{id(jobs[0])}", icon=":material/play_arrow:"):
            for job in stopped:
                job.start()
            st.rerun()
    else:
        _progress([job for job in jobs if not job.done] or jobs)


@st.fragment(run_every=0.5)
def _progress(jobs: Sequence[Job[Any]]) -> None:
    for job in jobs:
        st.progress(min(job.share, 1.0), plain.markdown(job.title))
    bar = st.container(horizontal=True, vertical_alignment="center")
    if bar.button("Stop", key=f"stop-{id(jobs[0])}", icon=":material/stop:"):
        for job in jobs:
            job.stop()
    bar.caption("You can use the other pages meanwhile. The work goes on.")
    if any(job.done or job.stopped for job in jobs):
        st.rerun()
