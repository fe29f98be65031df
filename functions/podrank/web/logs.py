"""One JSON line for each event, as Cloud Logging reads them. Never a key, a token, a spreadsheet's id or a name."""

import hashlib
import json
import sys
import traceback


def log(event: str, severity: str = "INFO", spreadsheet_id: str | None = None, **fields: object) -> None:
    if spreadsheet_id:
        fields["sheet"] = hashlib.sha256(spreadsheet_id.encode()).hexdigest()[:12]
    sys.stderr.write(json.dumps({"severity": severity, "message": event, **fields}) + "\n")


def log_crash(error: BaseException) -> None:
    """An exception's text can quote anything, so only its type and where it came from are kept."""
    frames = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    log("crash", "ERROR", error=type(error).__name__, stack=frames)
