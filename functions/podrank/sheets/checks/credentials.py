"""Acting as the function's account. Cloud Shell's own credentials cannot be given the scope for Sheets."""

import google.auth
from google.auth import impersonated_credentials
from google.auth.credentials import Credentials

_SCOPES = "https://www.googleapis.com/auth"


def acting_as(account: str) -> Credentials:
    own, _ = google.auth.default(scopes=[f"{_SCOPES}/cloud-platform"])
    return impersonated_credentials.Credentials(own, account, [f"{_SCOPES}/spreadsheets"])
