"""Whether the server has been told to stop. Long work looks here between its steps, and goes on at the next start."""

import threading

STOPPING = threading.Event()
