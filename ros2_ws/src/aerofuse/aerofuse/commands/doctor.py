"""`aerofuse doctor`."""

import typer


def doctor() -> None:
    """Say what is installed, what is missing and how to get it."""
    from aerofuse.checkup import checkup

    findings = checkup()
    for finding in findings:
        state = "ok" if finding.ok else "BROKEN" if finding.needed else "missing"
        typer.echo(f"{state:8}{finding.part:18}{finding.detail}")
    raise typer.Exit(any(finding.needed and not finding.ok for finding in findings))
