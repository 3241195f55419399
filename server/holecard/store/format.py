"""The marker that says how a store lays out its data."""

from holecard.store.interface import StoreSetupError

STORE_FORMAT = 1


def refuse_newer_format(found: int, store: str) -> None:
    if found > STORE_FORMAT:
        raise StoreSetupError(
            f"{store} has store format {found}, and this Holecard reads up to {STORE_FORMAT}: "
            "upgrade Holecard."
        )
