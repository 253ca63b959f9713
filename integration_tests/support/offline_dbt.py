"""dbt in a process that ends before it would look up or connect to any host. --fakesnow, first, fakes Snowflake."""

import os
import sys
import traceback
from contextlib import nullcontext

NETWORK_EVENTS = {"socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"}


def refuse_network(event, arguments):
    if event in NETWORK_EVENTS:
        # Clients catch an exception and carry on, which would hide the attempt.
        traceback.print_stack()
        print(f"Refused {event}: {arguments}", file=sys.stderr, flush=True)
        os._exit(3)


def main(arguments):
    sys.addaudithook(refuse_network)
    warehouse = nullcontext()
    if arguments[0] == "--fakesnow":
        import fakesnow

        warehouse, arguments = fakesnow.patch(db_path=os.getcwd()), arguments[1:]
    with warehouse:
        from dbt.cli.main import cli

        cli(arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
