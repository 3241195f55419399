"""What the site's operator reads and does: reports, bans, announcements and their log."""
