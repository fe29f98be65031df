"""Where `podrank serve` listens, and the links that it prints."""

import errno
import io
import logging
import os
import socket
from ipaddress import ip_address
from threading import Thread
from typing import Any

import click
import segno
from flask import Flask
from waitress.server import create_server
from werkzeug.serving import get_interface_ip

from podrank.files.entered import EnteredFile
from podrank.model import limits
from podrank.model.problems import Refusal
from podrank.model.text import quote
from podrank.web import local_links
from podrank.web.entry import routes, screen
from podrank.web.entry.laptop import FileStore
from podrank.web.local import HOST, FollowedWorkbook, create_local_app, create_network_app
from podrank.web.questions import Questioned

_THREADS = 16
_MOST_CONNECTIONS = 500  # a phone keeps several open. Windows can watch no more than 512
_SECONDS_A_CONNECTION_IDLES = 30
_MOST_BYTES_TAKEN_IN = 16 * limits.REQUEST_BYTES  # so that a body a little too large gets Podrank's own refusal


def on_this_computer(following: FollowedWorkbook, questioned: Questioned, file: EnteredFile | None, port: int) -> None:
    listener, links = _listen(HOST, port), local_links.for_this_run()
    store = FileStore(file, following.current, links.tokens.screen, "/") if file else None
    server, address = _server(create_local_app(following, questioned, store, links), listener), _address(listener)
    click.echo(f"The scoreboard is at {address}/ (Ctrl+C stops it)")
    if following.question:
        click.echo("Podrank has a question about your log. Open that address to answer it.")
    if file:
        _say_entry_links(address, links, file)
    server.run()


def on_the_network(
    following: FollowedWorkbook, questioned: Questioned, file: EnteredFile | None, host: str, port: int
) -> None:
    """The questions quote the log, so they have a server of their own that only this computer can reach."""
    listener, private = _listen(host, port), _listen(HOST, 0)
    links = local_links.kept_in(file.links_path) if file else local_links.for_this_run()
    scoreboard, address = f"/p/{links.tokens.scoreboard}/", _address(listener)
    store = FileStore(file, following.current_for_others, links.tokens.screen, scoreboard) if file else None
    server = _server(create_network_app(following, store, links), listener)
    Thread(target=_server(create_local_app(following, questioned, None, links), private).run, daemon=True).start()

    click.echo(f"The scoreboard is at {address}{scoreboard} (Ctrl+C stops it)")
    if file:
        _say_entry_links(address, links, file)
        click.echo(f"These links last until you delete {file.links_path}. Scan this to enter games:")
    else:
        click.echo("This link lasts until Podrank stops. Scan this to open it:")
    code, path = io.StringIO(), f"{routes.PREFIX}{links.tokens.entry}/" if file else scoreboard
    segno.make_qr(address + path).terminal(code, compact=True)
    click.echo(code.getvalue())
    asks = "Podrank has a question about your log. Answer it" if following.question else "See how your log was read"
    click.echo(f"{asks} on this computer, at {_address(private)}/questions")
    server.run()


def _say_entry_links(address: str, links: local_links.LocalLinks, file: EnteredFile) -> None:
    click.echo(f"Enter games at {address}{routes.PREFIX}{links.tokens.entry}/ (they go into {file.path})")
    click.echo(f"The screen, for a TV and for players, is at {address}{screen.PREFIX}{links.tokens.screen}/")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            raise Refusal(
                f"Cannot listen on port {port}: {os.strerror(error.errno)}.", "Pick another with --port."
            ) from None
        fix = "Give this computer's own address on your network, or 0.0.0.0 to have it found."
        raise Refusal(f"{quote(host)} is not an address of this computer.", fix) from None


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if ip_address(host).is_unspecified:
        host = get_interface_ip(listener.family)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _server(app: Flask, listener: socket.socket) -> Any:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it warns whenever a request has to wait for a thread
    return create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_MOST_CONNECTIONS,
        channel_timeout=_SECONDS_A_CONNECTION_IDLES,
        max_request_body_size=_MOST_BYTES_TAKEN_IN,
    )
