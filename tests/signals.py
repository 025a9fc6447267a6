import signal


def heed_ctrl_c():
    """A test run in the background would pass on its deafness to Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
