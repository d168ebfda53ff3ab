"""What users' input can do wrong. Each message names the file or topic, the cause and the fix."""


class InputError(Exception):
    """Input that the job cannot go on with. Commands print it and exit with status 2."""


class BadFrame(InputError):
    """One image that cannot be used. The pipeline counts it and goes on."""


class Unaligned(InputError):
    """Footage or board views that cannot support a calibration. Says what to record instead."""
