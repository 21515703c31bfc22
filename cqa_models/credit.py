"""What a licence such as CC BY-SA asks to be said of a post that is quoted."""

from datetime import UTC, datetime

from msgspec import Struct

# Past this, a number is milliseconds since 1970 and not seconds.
_LAST_SECOND = 10**11


class Credit(Struct, frozen=True, gc=False):
    """An answer's address, licence, date as its input wrote it, and author, each if it is known."""

    url: str | None = None
    license: str | None = None
    created: str | None = None
    author: str | None = None
    author_url: str | None = None


def moment_of(text: str | None) -> datetime | None:
    """A date that starts with its year, or a Unix time, in UTC. Any other is ambiguous."""
    if not text:
        return None
    try:
        if len(text) > len("20200531") and text.replace(".", "", 1).isdigit():
            seconds = float(text)
            return datetime.fromtimestamp(seconds / (1000 if seconds > _LAST_SECOND else 1), UTC)
        moment = datetime.fromisoformat(text.removesuffix(" UTC").replace("/", "-"))
        return (
            moment.astimezone(UTC)
            if moment.tzinfo
            else datetime.combine(moment, moment.time(), UTC)
        )
    except (ValueError, OverflowError, OSError):
        return None
