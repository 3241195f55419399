"""Says which proxy a failed connection went through, since people forget that they set one."""

import re
from urllib.request import getproxies_environment

from websockets.exceptions import InvalidProxy, InvalidURI
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

_CREDENTIALS = re.compile(r"^(\w+://)?.*@", re.S)


def explain_failure(url: str, error: Exception) -> str:
    # `InvalidProxy` spells out the proxy's password.
    cause = error.msg if isinstance(error, InvalidProxy) else str(error) or "it did not answer"
    if isinstance(error, InvalidURI) or not (proxy := get_proxy(uri := parse_uri(url))):
        return cause
    shown = _CREDENTIALS.sub(r"\1", proxy)
    place = shown.rpartition("//")[2]
    variables = getproxies_environment()
    names = [f"{scheme}_proxy" for scheme in sorted(variables) if variables[scheme].endswith(place)]
    return (
        f"{cause.rstrip('.')}. This went through the proxy {shown}, from "
        f"{' and '.join(names) or 'the system settings'}. To go direct, set no_proxy={uri.host}"
    )
