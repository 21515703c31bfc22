"""A job on a cluster, from its submission to its end."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from apache_beam.runners.runner import PipelineState

from cqa_models.errors import CqaError
from pipelines.runtime import flink, workarounds

_CONSOLE = "https://console.cloud.google.com/dataflow/jobs/{region}/{id}?project={project}"
_CANCEL_SECONDS, _POLL_SECONDS = 300, 2.0


class Job:
    """What `Pipeline.run` gave, and Beam's options.

    Attributes:
        has_ended: Whether it was seen to end. Until then, nothing of its may be removed.
    """

    def __init__(self, result: Any, options: Mapping[str, Any]) -> None:
        self._result, self._options, self.has_ended = result, options, False

    def follow(self, note: Callable[[str], None]) -> None:
        """Waits for it, and raises unless it succeeds. Ctrl-C cancels it."""
        try:
            note(f"Started {self} (Ctrl-C cancels it)")
            with workarounds.plain_failures():
                state = self._result.wait_until_finish()
        except KeyboardInterrupt:
            self._cancel(note)
            raise
        except Exception as error:
            if (state := self._last_state(error)) is None:
                raise CqaError(
                    f"lost touch with {self}: it may still be running, and then writes its "
                    "run.json by itself. Nothing has been removed"
                ) from error
            if state == PipelineState.FAILED and isinstance(error, CqaError):
                raise
            if state == PipelineState.FAILED:
                cause = str(error).strip().rpartition("\n")[2][:500]
                raise CqaError(f"{self} failed: {cause}") from error
        self.has_ended = True
        if state not in (PipelineState.DONE, None):
            raise CqaError(f"{self} ended as {state}, with no result")

    def __str__(self) -> str:
        id, options = workarounds.job_id(self._result), self._options
        if address := options.get("flink_master") or options.get("job_endpoint"):
            return f"job {id} at {address}"
        if "region" in options and "project" in options:
            return f"job {id} at {_CONSOLE.format(id=id, **options)}"
        return f"job {id}"

    def _cancel(self, note: Callable[[str], None]) -> None:
        note(f"Cancelling {self} (Ctrl-C again leaves without waiting)")
        deadline = time.monotonic() + _CANCEL_SECONDS
        # Each runner has errors of its own. Flink can be asked even if its job server is gone.
        with suppress(Exception):
            self._result.cancel()
        with suppress(Exception):
            while not self.has_ended and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
                if address := flink.address_in(self._options):
                    self.has_ended = not flink.cancel(address, self._options["job_name"])
                elif "job_endpoint" in self._options:
                    note("Flink goes on unless it is named with --flink_master.")
                    break
                else:
                    self.has_ended = PipelineState.is_terminal(self._result.state)
        if not self.has_ended:
            note("The job was not seen to end, so check on it. Nothing has been removed.")

    def _last_state(self, error: Exception) -> str | None:
        """The state that it ended in, if the error or the cluster says that it has ended."""
        state = workarounds.state_named_in(error.__cause__ or error)
        with suppress(Exception):
            state = state or self._result.state
        self.has_ended = PipelineState.is_terminal(state)
        return state if self.has_ended else None
