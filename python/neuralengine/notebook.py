"""Shows a game's web page in a notebook."""

from dataclasses import dataclass, field
from html import escape


@dataclass(frozen=True)
class Player:
    """The page needs no kernel. Its frame is sandboxed, so a game's keys and script stay out of the notebook."""

    page: str = field(repr=False)
    title: str
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(self.title)}" srcdoc="{escape(self.page)}" '
            'sandbox="allow-scripts allow-downloads" allow="gamepad; fullscreen" '
            f'style="width: 100%; height: {self.height}px; border: 0"></iframe>'
        )
