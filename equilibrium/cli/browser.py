"""The commands for a browser: page and serve."""

import webbrowser
from typing import Annotated

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import ReportFlags, RunFlags, WordFlags, command, typer_option
from equilibrium.support.defaults import PAGE_SECONDS
from equilibrium.support.errors import InputError

LOOPBACK = "127.0.0.1"


@command
def page(
    word_flags: WordFlags,
    run_flags: ReportFlags,
    *,
    length: options.Length = None,
    misses: Annotated[
        int | None, typer_option("The K-th miss loses. Default: what levels recommends.", "K")
    ] = None,
    model: options.Model = None,
) -> None:
    """Write one HTML file to play in. It works offline."""
    budget = run_flags.budget(PAGE_SECONDS)
    words = word_flags.load(keep_marks=True)
    file = eq.page(
        words,
        length,
        misses,
        out=run_flags.folder(),
        file=run_flags.out / f"{run_flags.stem('play')}.html",
        seed=run_flags.seed or 0,
        model=model,
        **budget.limits,
    )
    run_flags.finish({"page_file": file}, [f"Open {file} in a browser, or hand it out."])


@command
def serve(
    run_flags: RunFlags,
    *,
    port: Annotated[
        int, typer_option("The port to listen on, or 0 for any that is free.", "N")
    ] = 8642,
    no_browser: Annotated[bool, typer_option("Open no browser.", None, "--no-browser")] = False,
) -> None:
    """Run the local app: paste a list, and get its answer, its report and a game."""
    from waitress import create_server

    from equilibrium.app.jobs import Jobs
    from equilibrium.app.server import MOST_BYTES, create_app

    if not 0 <= port < 1 << 16:
        raise InputError(f"--port takes a number from 0 to 65535, not {port}.")
    jobs = Jobs(run_flags.folder(), run_flags.budget(), run_flags.time_limit)
    try:
        # The server takes more than the app does, so that the app's own message is the one shown.
        server = create_server(
            create_app(jobs), host=LOOPBACK, port=port, max_request_body_size=5 * MOST_BYTES
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} ({error.strerror}). Try --port 0."
        ) from error
    address = f"http://{LOOPBACK}:{server.effective_port}/"
    run_flags.finish({"address": address}, [f"The app is at {address} until you press Ctrl-C."])
    jobs.warm_up()
    if not no_browser:
        webbrowser.open(address)
    server.run()  # it returns only on Ctrl-C
    jobs.close()
    raise KeyboardInterrupt
