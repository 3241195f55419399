"""What the site's operator does to a `RunningServer`."""

from msgspec.structs import replace

from holecard.node.storage.formats import Announcement

HOUR = 3_600_000


def announce(server, text=None, *, restart_in=None, lasting=HOUR):
    """With neither a text nor a restart, it takes the announcement down."""
    now = server.clock.now()
    news = Announcement(text, restart_in and now + restart_in, now + lasting)
    server.call(server.node.announcements.save(news if text or restart_in else None))
    server.call(server.node.recalls.recall_announcement())


def ban(server, player, lasting=HOUR):
    until = server.clock.now() + lasting
    server.call(server.node.profiles.edit(player, lambda was: replace(was, banned_until=until)))
    server.call(server.node.recalls.recall_player(player))
