"""The bands of an earlier run of `levels`, which its entries are to keep.

Pinned edges are not enough for that. A new word makes the others of its category a little harder,
and so can push one of them over an edge.
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from equilibrium.people.bands import BANDS, Edges
from equilibrium.people.entries import RatedEntry
from equilibrium.support.arguments import require_path
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.reading import read_bytes


class KeptBands(NamedTuple):
    edges: Edges
    bands: dict[tuple[str, str | None], str]  # by entry and category

    @classmethod
    def read(cls, file: PathLike) -> "KeptBands":
        require_path("keep_bands", file)
        data = read_bytes(Path(file), str(file))
        try:
            document = json.loads(data)
            rated = [one for one in document["entries"] if one["band"] in BANDS]
            bands = {
                (one["entry"], _category(one["category"], document["name"])): one["band"]
                for one in rated
            }
            return cls(Edges.given(document["bands"]), bands)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(
                f"{option('keep_bands')} takes a levels.json that names its edges, and {file} is "
                "none. Run levels on the earlier list to get one."
            ) from error

    def applied(self, entry: RatedEntry, list_name: str) -> RatedEntry:
        """An entry that its figures would now put in another band is marked as in doubt."""
        band = self.bands.get((entry.entry, _category(entry.category, list_name)))
        if entry.band is None or band in (None, entry.band):
            return entry
        return replace(entry, band=band, in_doubt=True)


def _category(name: str, list_name: str) -> str | None:
    """A list without categories lends its entries its own name, and its file may be renamed."""
    return None if name == list_name else name
