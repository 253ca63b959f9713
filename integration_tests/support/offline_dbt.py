"""dbt in a process that ends before it would look up or connect to any host.

As the first argument, --fakesnow fakes Snowflake and --zetasql fakes BigQuery.
"""

import os
import sys
import traceback
from contextlib import contextmanager, nullcontext
from unittest import mock

NETWORK_EVENTS = {"socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"}


def refuse_network(event, arguments):
    if event in NETWORK_EVENTS:
        # Clients catch an exception and carry on, which would hide the attempt.
        traceback.print_stack()
        print(f"Refused {event}: {arguments}", file=sys.stderr, flush=True)
        os._exit(3)


@contextmanager
def fake_snowflake():
    """fakesnow lacks to_number() with a hexadecimal format, so text_hash is respelled on its way there."""
    import fakesnow
    from fakesnow.cursor import FakeSnowflakeCursor

    execute = FakeSnowflakeCursor.execute

    def respelled(cursor, sql, *arguments, **options):
        sql = sql.replace("to_number(substr(md5(", "cast('0x' || substr(md5(").replace(
            f", '{'X' * 15}')", " as bigint)"
        )
        return execute(cursor, sql, *arguments, **options)

    with fakesnow.patch(db_path=os.getcwd()), mock.patch.object(FakeSnowflakeCursor, "execute", respelled):
        yield


def main(arguments):
    sys.addaudithook(refuse_network)
    warehouse = nullcontext()
    if arguments[0] == "--fakesnow":
        warehouse = fake_snowflake()
    elif arguments[0] == "--zetasql":
        from fake_bigquery import fake_bigquery

        warehouse = fake_bigquery()
    with warehouse:
        from dbt.cli.main import cli

        cli(arguments[1:] if arguments[0].startswith("--") else arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
