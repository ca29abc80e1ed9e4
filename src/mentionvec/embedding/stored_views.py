"""A view as an earlier release pickled it, with flat settings."""

from typing import Any

from mentionvec.embedding.views import view_of


class View:
    """It becomes the kind of view that its settings describe."""

    def __setstate__(self, settings: dict[str, Any]) -> None:
        view = view_of(**settings)
        vars(self).update(vars(view))
        self.__class__ = type(view)  # type: ignore[assignment]
