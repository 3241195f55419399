"""Everything that goes over Holecard's wire, as pydantic models."""

PROTOCOL_VERSION = 1
