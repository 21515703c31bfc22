"""The errors that a user can cause, and so can fix."""


class CqaError(Exception):
    """A problem with the input, the options or a folder. Its message is one line for the user."""


class TrainingError(CqaError):
    """Training gave no usable model."""


class DamagedModelError(CqaError):
    """A stored model cannot be read."""


class StoreError(OSError):
    """An object store refused a request, or could not be reached."""
