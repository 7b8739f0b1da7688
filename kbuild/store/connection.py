"""HTTP to one triple store. Its credentials go to no other host, and into no message."""

import math
import os
import re
import time
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, NamedTuple
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

import requests
from requests.auth import AuthBase, HTTPBasicAuth, HTTPDigestAuth
from urllib3.exceptions import HTTPError as TransferError
from urllib3.exceptions import ReadTimeoutError

from kbuild.errors import KbuildError, QueryError

MAX_ANSWER_BYTES = 2 * 2**30
_MAX_ATTEMPTS = 6
_REFUSED = (401, 403)
_NO_SUCH_SERVICE = (404, 405, 415, 501)


class NoServiceError(QueryError):
    """The store has nothing at an address."""


class NotFoundError(NoServiceError):
    """That is also the answer for a graph that is not there."""


class BadRequestError(QueryError):
    """The store did not understand a request."""


class StoreFailedError(QueryError):
    """The store gave up on a request, and has said so."""


class Address(NamedTuple):
    url: str
    """Without credentials and parameters, and so fit to show."""
    parameters: tuple[tuple[str, str], ...] = ()
    credentials: tuple[str, str] | None = None

    def __repr__(self) -> str:
        return self.url


class Answer(NamedTuple):
    headers: Mapping[str, str]
    body: bytes


def read_address(text: str) -> Address:
    """Take a URL apart. KBUILD_USER and KBUILD_PASSWORD supply what it lacks of the credentials."""
    try:
        parts = urlsplit(text.strip())
        # A "/" in a password ends the host early, and would turn the rest of the password into a path.
        misplaced = "@" in parts.path + parts.query + parts.fragment
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or misplaced:
            raise ValueError
    except ValueError:
        raise KbuildError(
            "The endpoint is not an address like http://localhost:7878/query. Percent-encode any @, /, ? "
            "or # that is data, or give the password in KBUILD_PASSWORD."
        ) from None
    user = unquote(parts.username or "") or os.environ.get("KBUILD_USER", "")
    password = unquote(parts.password or "") or os.environ.get("KBUILD_PASSWORD", "")
    return Address(
        f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}",
        tuple(parse_qsl(parts.query, keep_blank_values=True)),
        (user, password) if user else None,
    )


def time_limit(given: float | None, default: float) -> float:
    """The seconds that one request may take."""
    try:
        seconds = float(os.environ.get("KBUILD_TIMEOUT") or default) if given is None else given
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 10**6:
        raise KbuildError("The time-out is not a number of seconds above 0. Correct it, or KBUILD_TIMEOUT.")
    return seconds


class Connection:
    def __init__(self, credentials: tuple[str, str] | None, timeout: float) -> None:
        self._credentials = credentials
        self._timeout = timeout
        self._session = requests.Session()
        self._auth: AuthBase | None = None

    def send(
        self,
        method: str,
        address: Address,
        body: bytes | Iterable[bytes] | None = None,
        headers: Mapping[str, str] | None = None,
        timeout: float | None = None,
        into: IO[bytes] | None = None,
    ) -> Answer:
        """The whole answer to a request that succeeded. ``into`` takes a body of any size."""
        seconds = min(timeout or self._timeout, self._timeout)
        deadline = time.monotonic() + seconds
        try:
            with self._follow(method, address, body, headers, seconds) as response:
                parts = _parts(response, deadline)
                if into and response.ok:
                    into.writelines(parts)
                answer = Answer(response.headers, _joined(parts))
        except (requests.Timeout, ReadTimeoutError, TimeoutError):
            raise QueryError(
                f"{address.url} did not finish within {seconds:g} s. Set KBUILD_TIMEOUT to more seconds."
            ) from None
        except (requests.RequestException, TransferError) as error:
            raise QueryError(
                f"The connection to {address.url} failed ({self._excerpt(_root_cause(error))}). "
                "Check the address, and that the store is running."
            ) from None
        if not 200 <= response.status_code < 300:
            raise self._refusal(address, response.status_code, answer.body)
        return answer

    def _follow(
        self,
        method: str,
        address: Address,
        body: bytes | Iterable[bytes] | None,
        headers: Mapping[str, str] | None,
        timeout: float,
    ) -> requests.Response:
        """Send a request again after a challenge for credentials, or a redirect within the store."""
        url, parameters = address.url, address.parameters
        for _ in range(_MAX_ATTEMPTS):
            response = self._session.request(
                method,
                url,
                params=parameters,
                data=body,
                headers=headers,
                auth=self._auth,
                timeout=timeout,
                stream=True,
                allow_redirects=False,
            )
            if response.is_redirect:
                target = read_address(urljoin(response.url, response.headers["Location"]))
                if not same_store(url, target.url):
                    raise QueryError(
                        f"{address.url} redirects to {self._excerpt(target.url)}. "
                        "If you trust that address, give it as the endpoint."
                    )
                url, parameters = target.url, target.parameters or parameters
            elif response.status_code in _REFUSED and self._credentials and not self._auth:
                # Waiting for the challenge keeps the password off the wire where Digest is on offer.
                user, password = self._credentials
                if "digest" in response.headers.get("WWW-Authenticate", "").lower():
                    self._auth = HTTPDigestAuth(user, password)
                else:
                    self._auth = HTTPBasicAuth(user.encode(), password.encode())
            else:
                return response
            response.close()
        raise QueryError(f"{address.url} redirects in a circle. Check the address.")

    def _refusal(self, address: Address, status: int, body: bytes) -> QueryError:
        if status in _REFUSED:
            problem = "refused the credentials" if self._credentials else "wants credentials"
            return QueryError(
                f"{address.url} {problem} (HTTP {status}). "
                "Set KBUILD_USER and KBUILD_PASSWORD to those of an account that may do this."
            )
        if status in _NO_SUCH_SERVICE:
            return (NotFoundError if status == 404 else NoServiceError)(
                f"There is no such service at {address.url} (HTTP {status}). Check its path."
            )
        said = self._excerpt(body[:20_000].decode(errors="replace")) or "no reason given"
        return {400: BadRequestError, 500: StoreFailedError}.get(status, QueryError)(
            f"{address.url} answered HTTP {status}: {said}. Correct that, or see the store's log."
        )

    def _excerpt(self, text: str) -> str:
        """A server's words as one short line. Some servers echo the request."""
        if self._credentials:
            token = b64encode(":".join(self._credentials).encode()).decode()
            for secret in filter(None, (token, self._credentials[1])):
                text = text.replace(secret, "***")
        text = re.sub(r'(?i)\bresponse="\w+"', "***", text).partition("\n\nSPARQL query:")[0]
        printable = "".join(each if each.isprintable() else " " for each in text)
        return " ".join(printable.split())[:300].rstrip(".")


def same_store(url: str, other: str) -> bool:
    """Whether ``other`` has the same host and port, or is the same host's HTTPS."""
    first, second = urlsplit(url), urlsplit(other)
    secured = second.scheme == "https" and first.port is None
    return (first.hostname, first.port) == (second.hostname, second.port) and (
        first.scheme == second.scheme or secured
    )


def _parts(response: requests.Response, deadline: float) -> Iterator[bytes]:
    """The socket's time-out alone would let an answer trickle in for ever."""
    while part := response.raw.read1(2**20, decode_content=True):
        if time.monotonic() > deadline:
            raise TimeoutError
        yield part


def _joined(parts: Iterable[bytes]) -> bytes:
    body = bytearray()
    for part in parts:
        body += part
        if len(body) > MAX_ANSWER_BYTES:
            raise QueryError(
                f"The answer is over {MAX_ANSWER_BYTES // 2**20:,} MB. Ask for less, with LIMIT."
            )
    return bytes(body)


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or type(error).__name__
