"""Downloads and the link. Each is made in the run that draws the picture, from the same view."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import streamlit as st

from han.app.view import link
from han.app.view.fields import View
from han.app.view.picture import Picture
from han.errors import HanError
from han.explanation.exports import FORMATS
from han.render import png


def offered(view: View, picture: Picture, wanted: Sequence[str]) -> dict[str, Any]:
    return {
        "formats": [(name, kind.title) for name, kind in FORMATS.items()],
        "parcels": {kind: _parcel(view, picture, kind) for kind in wanted},
    }


def _parcel(view: View, picture: Picture, kind: str) -> dict[str, str]:
    try:
        if kind == "link":
            return {"link": link.address(view, st.context.url or "")}
        name, content = picture.file(kind, view.width)
    except HanError as error:
        return {"remark": str(error)}
    return {
        "name": name,
        "type": FORMATS[kind].mime,
        "content": b64encode(content).decode(),
        "remark": png.missing_glyphs(view.text) if kind == "png" else "",
    }
