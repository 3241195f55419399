import io

from holecard.cli.record_files.progress import Progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def after(seconds, stream, share=0.5):
    now = 0
    progress = Progress(stream, clock=lambda: now)
    now = seconds
    progress.show(1200, lambda: share)
    return progress


def test_a_long_run_shows_how_far_it_is_and_wipes_the_line_after():
    terminal = Terminal()
    after(2, terminal).clear()
    assert terminal.getvalue() == f"\r1,200 records, 50%\r{' ' * 18}\r"


def test_a_pipe_has_a_count_but_no_share():
    terminal = Terminal()
    after(2, terminal, share=None)
    assert terminal.getvalue() == "\r1,200 records"


def test_the_line_is_not_redrawn_for_every_record():
    terminal = Terminal()
    after(2, terminal).show(1201, lambda: 0.5)
    assert "1,201" not in terminal.getvalue()


def test_a_short_run_shows_nothing():
    terminal = Terminal()
    after(0.5, terminal).clear()
    assert terminal.getvalue() == ""


def test_a_log_file_gets_no_progress():
    log = io.StringIO()
    after(60, log).clear()
    assert log.getvalue() == ""
