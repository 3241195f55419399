"""The base of every type that is stored. To change one, see node/storage/formats.py."""

from msgspec import Struct


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A field that this release does not know is an error, so that a rewrite cannot drop it."""
