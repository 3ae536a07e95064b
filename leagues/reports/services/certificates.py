"""Checks a mail server's certificate, and says how to cure a failed check. Nothing turns the check off."""

import os
import ssl

import truststore
from django.utils import timezone

from leagues.core.queries.mail_server import MailServer

# The codes of OpenSSL, then macOS, then Windows.
_WRONG_NAME = {62, 64, -67602, 0x800B010F}
_OUT_OF_DATE = {9, 10, -67818, -67819, 0x800B0101}
_UNKNOWN_AUTHORITY = {2, 18, 19, 20, 21, -67843, 0x800B0109, 0x800B010A}


def tls_context(authority: str) -> ssl.SSLContext:
    """Trusts what the system trusts, and any private authority that is pasted or is in SSL_CERT_FILE.

    Not `ssl.create_default_context`: from Python 3.13 it refuses an authority that lacks an extension such
    as key usage, as many private ones do, and python.org's macOS build gives it no roots.
    """
    if not (authority or os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")):
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # On macOS and Windows, truststore ignores those variables, and a server's own certificate.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # What was pasted need not be a root.
    context.load_default_certs()
    if authority:
        context.load_verify_locations(cadata=authority)
    return context


def certificate_fault(error: ssl.SSLCertVerificationError, server: MailServer) -> str:
    code = getattr(error, "verify_code", None)
    if code in _WRONG_NAME:
        return (
            f"its certificate is for another name than {server.host}. "
            "Ask whoever runs it for the name on its certificate, and use that as the server’s name."
        )
    if code in _OUT_OF_DATE:
        return (
            "its certificate has expired or is not valid yet. By the clock of the computer that runs this "
            f"site, today is {timezone.now():%d %B %Y} (UTC). If that is wrong, set the clock. "
            "If it is right, whoever runs the mail server must renew the certificate."
        )
    if code in _UNKNOWN_AUTHORITY:
        cure = (
            "name its file in SSL_CERT_FILE"
            if server.is_fixed
            else "paste it under Advanced, in the mail settings"
        )
        return (
            "its certificate comes from an authority that this computer does not know. If it is a private "
            f"server, ask whoever runs it for the authority’s certificate, and {cure}. If it is a well-known "
            "provider, an antivirus program or this network is intercepting mail: try another network, or "
            "turn off that program’s mail scanning."
        )
    told = getattr(error, "verify_message", error)
    return f"its certificate failed the check ({told}). Pass this on to whoever runs the mail server."
