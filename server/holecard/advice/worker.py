"""A worker process: `python -m holecard.advice.worker NICENESS`.

It reads a question a line and writes an answer a line, both JSON. It ends when its input does,
so it cannot outlive the server, however that dies.
"""

import os
import signal
import sys


def _serve() -> None:
    # Imported late, so that even loading numpy runs at low priority and is deaf to Ctrl-C.
    import msgspec

    from holecard.advice.decisions import action_values
    from holecard.advice.odds import odds_of
    from holecard.advice.questions import Decision, Game

    decoder = msgspec.json.Decoder(Game | Decision)
    for line in sys.stdin.buffer:
        question = decoder.decode(line)
        if isinstance(question, Game):
            answer = odds_of(question).model_dump_json().encode()
        else:
            answer = msgspec.json.encode(action_values(question))
        try:
            sys.stdout.buffer.write(answer + b"\n")
            sys.stdout.buffer.flush()
        except OSError:
            # The server is gone. A normal exit would try the flush again, and complain.
            os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    _serve()
