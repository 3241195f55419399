"""A room's past nights, and the table of a season."""

from holecard import wire
from holecard.node.requests.reading import room_for_lookup
from holecard.node.requests.request import Request
from holecard.node.storage.history import read_night, read_season
from holecard.table import nights
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason


async def get_season(request: Request, command: cmd.GetSeason) -> bytes:
    table = await room_for_lookup(request)
    state = table.state
    season = command.season or state.season
    if season > state.season:
        raise Reason.NO_SUCH_SEASON(season=state.season)
    # Everyone asks when a night ends, and a long season takes a while to add up.
    asked = season, state.season, state.nights, state.renamings, state.room.given_rows
    if table.season_json[0] != asked:
        stored = await read_season(request.node.services.store, table.replica.keys, season)
        played = [nights.as_given(night, state.room.given_rows) for night in stored]
        rows = nights.season_rows(played)
        brief = [nights.night_view(night, nights.BRIEF_ROWS) for night in played]
        fields = {"season": season, "latest": state.season, "nights": brief, "rows": rows}
        table.season_json = asked, wire.to_json(fields | {"csv": nights.season_csv(rows)})
    return request.reply_with(b"season", table.season_json[1])


async def get_night(request: Request, command: cmd.GetNight) -> wire.PastNight:
    table, store = await room_for_lookup(request), request.node.services.store
    night = await read_night(store, table.replica.keys, command.season, command.number)
    if night is None:
        raise Reason.NO_SUCH_NIGHT()
    view = nights.night_view(nights.as_given(night, table.state.room.given_rows))
    return wire.PastNight(reply_to=command.id, night=view, csv=nights.night_csv(view))
