"""QR codes as plain rows, so that each client draws them in its own way."""

import segno


def qr_rows(link: str) -> list[str]:
    # Choosing the best of eight masks takes most of the time, and any of them scans.
    code = segno.make_qr(link, error="m", mask=2)
    return ["".join(map(str, row)) for row in code.matrix]
