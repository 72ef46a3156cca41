"""Failures that a user can cause. Their text names the cause and the remedy, and is shown without a traceback."""


class Failure(Exception):
    """Something went wrong at run time."""

    exit_status = 1


class BadSettings(Failure):
    """An argument, a settings file or a tuning file cannot be used."""

    exit_status = 2
