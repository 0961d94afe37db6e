"""`kortkveld`, but it signals itself at a chosen moment: `dying.py SIGNAL PATTERN COMMAND ...`.

The pattern is looked for in each SQL statement, and in `os.rename` followed by the paths of each file that is renamed.
"""

import os
import re
import signal
import sys

from django.db.backends.signals import connection_created

import manage


def at(moment):
    if re.search(pattern, moment):
        os.kill(os.getpid(), signal.Signals[name])


def watch(execute, sql, params, many, context):
    at(f"{sql} {params}")
    return execute(sql, params, many, context)


def connected(connection, **kwargs):
    connection.execute_wrappers.append(watch)


if __name__ == "__main__":
    name, pattern = sys.argv.pop(1), sys.argv.pop(1)
    connection_created.connect(connected)
    sys.addaudithook(lambda event, args: event == "os.rename" and at(f"{event} {args}"))
    manage.main()
