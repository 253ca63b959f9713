"""dbt-bigquery with ZetaSQL, the analyzer that Google publishes, in place of the service.

Every statement is checked for syntax, names, types and functions. Tables keep their columns and no rows, so a query
that reads one returns nothing; a query that reads none is also run. The statements in raw/*.sql make the sources, and
zetasql.jsonl lists what was analysed.
"""

import ctypes
import json
import re
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import wasmtime
from dbt.adapters.bigquery import BigQueryAdapter, BigQueryColumn, BigQueryConnectionManager
from dbt.adapters.bigquery.connections import BigQueryAdapterResponse
from dbt_common.clients.agate_helper import table_from_data_flat
from dbt_common.exceptions import DbtDatabaseError
from google._upb._message import SetAllowOversizeProtos
from zetasql.core import wasm_client
from zetasql.core.exceptions import ServerError
from zetasql.wasi import get_wasm_path
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.public import options_pb2, type_pb2

FEATURES = [
    # Types
    *("CIVIL_TIME", "NUMERIC_TYPE", "BIGNUMERIC_TYPE", "DECIMAL_ALIAS", "INTERVAL_TYPE"),
    # Functions
    *("ANALYTIC_FUNCTIONS", "SAFE_FUNCTION_CALL", "ADDITIONAL_STRING_FUNCTIONS", "CONCAT_MIXED_TYPES"),
    *("DATE_TIME_CONSTRUCTORS", "EXTENDED_DATE_TIME_SIGNATURES", "DATE_ARITHMETICS", "WEEK_WITH_WEEKDAY"),
    *("ORDER_BY_IN_AGGREGATE", "LIMIT_IN_AGGREGATE", "HAVING_IN_AGGREGATE"),
    *("NULL_HANDLING_MODIFIER_IN_AGGREGATE", "NULL_HANDLING_MODIFIER_IN_ANALYTIC"),
    # Clauses
    *("WITH_ON_SUBQUERY", "QUALIFY", "IS_DISTINCT", "NULLS_FIRST_LAST_IN_ORDER_BY", "SELECT_STAR_EXCEPT_REPLACE"),
    *("GROUP_BY_ROLLUP", "GROUPING_SETS", "GROUPING_BUILTIN", "CREATE_TABLE_CLUSTER_BY"),
]
LONGEST_VIEW = 256_000
LONGEST_QUERY = 1_024_000


class Client(wasm_client.WasmClient):
    """The stock client compiles ZetaSQL anew in each process, has a small stack, and copies a byte at a time."""

    def __init__(self):
        config = wasmtime.Config()
        config.cache, config.max_wasm_stack = True, 2_000_000
        with mock.patch.object(wasm_client, "Config", return_value=config):
            super().__init__(get_wasm_path())

    def _view(self, start, size):
        memory = ctypes.cast(self.memory.data_ptr(), ctypes.c_void_p).value
        return (ctypes.c_char * size).from_address(memory + start % 2**32)

    def write_bytes(self, ptr, data):
        self._view(ptr, len(data)).raw = data

    def read_bytes(self, ptr, size):
        return self._view(ptr, size).raw


class Warehouse:
    def __init__(self):
        self.client, self.lock = Client(), threading.Lock()
        self.tables = {}

    def _ask(self, method, request, response, sql):
        """Call ZetaSQL with BigQuery's language and a catalog of the tables that `sql` names."""
        catalog = request.simple_catalog
        for language in (request.options.language_options, catalog.builtin_function_options.language_options):
            language.product_mode = options_pb2.PRODUCT_EXTERNAL
            language.reserved_keywords.append("QUALIFY")
            language.enabled_language_features.extend(f"FEATURE_{name}" for name in FEATURES)
        kinds = ("QUERY", "CREATE_TABLE", "CREATE_TABLE_AS_SELECT", "CREATE_VIEW")
        request.options.language_options.supported_statement_kinds.extend(f"RESOLVED_{kind}_STMT" for kind in kinds)
        request.options.default_timezone = "UTC"
        for alias in ("integer", "bigint", "int"):
            catalog.named_type.add(name=alias, type={"type_kind": type_pb2.TYPE_INT64})
        project, datasets = catalog.catalog.add(name="none"), {}
        for dataset, name in self._tables_in(sql):
            if dataset not in datasets:
                datasets[dataset] = project.catalog.add(name=dataset)
            columns = [{"name": column, "type": type} for column, type in self.tables[dataset, name]]
            datasets[dataset].table.add(name=name, column=columns)
        try:
            with self.lock:
                return self.client.call_grpc_func(f"ZetaSqlLocalService_{method}", request, response)
        except ServerError as error:
            raise DbtDatabaseError(f"ZetaSQL: {error}") from None

    def _tables_in(self, sql):
        return self.tables.keys() & set(re.findall(r"`none`\.`(\w+)`\.`(\w+)`", sql))

    def analyse(self, sql):
        """The kind of a statement and its columns, as (name, type). A table or view that it creates is kept."""
        # ZetaSQL lacks max_by, which BigQuery defines as this.
        sql = re.sub(r"\bmax_by\(([^(),]+),", r"any_value(\1 having max", sql)
        request = service.AnalyzeRequest(sql_statement=sql)
        statement = self._ask("Analyze", request, service.AnalyzeResponse, sql).resolved_statement
        while statement.DESCRIPTOR.name.startswith("Any"):
            statement = statement.ListFields()[0][1]
        kind = statement.DESCRIPTOR.name.removeprefix("Resolved").removesuffix("StmtProto")
        if len(sql) > (LONGEST_VIEW if kind == "CreateView" else LONGEST_QUERY):
            raise DbtDatabaseError(f"BigQuery takes no {kind} of {len(sql)} characters.")
        for fault in beyond_bigquery(statement):
            raise DbtDatabaseError(f"ZetaSQL allows {fault}, and BigQuery does not.")
        listed = statement.output_column_list if kind == "Query" else statement.parent.column_definition_list
        columns = [(each.name, type_pb2.TypeProto.FromString(each.column.type.SerializeToString())) for each in listed]
        if kind != "Query":
            self.tables[tuple(statement.parent.parent.name_path[1:])] = columns
        return kind, columns

    def rows(self, sql):
        """The rows of a query that reads no table, with values other than numbers and text as ZetaSQL prints them."""
        if self._tables_in(sql):
            return []
        result = self._ask("EvaluateQuery", service.EvaluateQueryRequest(sql=sql), service.EvaluateQueryResponse, sql)
        cells = [[cell.ListFields() for cell in row.cell] for row in result.content.table_data.row]
        values = [[fields[0][1] if fields else None for fields in row] for row in cells]
        return [[each if isinstance(each, int | float | str | None) else str(each) for each in row] for row in values]


def nodes_in(message):
    waiting = [message]
    while waiting:
        node = waiting.pop()
        yield node.DESCRIPTOR.name, node
        for field, value in node.ListFields():
            if field.message_type and re.match("(Any)?Resolved(?!ColumnProto)|FunctionRef", field.message_type.name):
                waiting.extend(value if field.is_repeated else [value])


def beyond_bigquery(statement):
    """The limits that BigQuery applies after analysis."""
    for kind, node in nodes_in(statement):
        if kind == "ResolvedJoinScanProto" and node.join_type and node.HasField("join_expr"):
            parts = list(nodes_in(node.join_expr))
            if not any(name == "FunctionRefProto" and part.name.endswith("$equal") for name, part in parts):
                yield "an outer join with no equality"
            if any(name == "ResolvedSubqueryExprProto" for name, _ in parts):
                yield "a subquery in the condition of an outer join"


def flattened(name, type):
    """dbt-bigquery lists the fields of a struct in its place."""
    if type.type_kind == type_pb2.TYPE_STRUCT:
        for field in type.struct_type.field:
            yield from flattened(f"{name}.{field.field_name}", field.field_type)
    else:
        kind = type_pb2.TypeKind.Name(type.type_kind).removeprefix("TYPE_")
        yield BigQueryColumn(name, {"DOUBLE": "FLOAT64", "BOOL": "BOOLEAN"}.get(kind, kind))


@contextmanager
def fake_bigquery():
    # A resolved statement nests deeper than protobuf and a thread's usual stack allow.
    SetAllowOversizeProtos(True)
    threading.stack_size(128 * 2**20)
    warehouse = Warehouse()
    for file in Path("raw").glob("*.sql"):
        warehouse.analyse(file.read_text())

    def execute(connections, sql, *_, **__):
        names, rows = [], []
        if not re.match(r"\s*alter table", sql):
            kind, columns = warehouse.analyse(sql)
            if kind == "Query":
                names, rows = [name for name, _ in columns], warehouse.rows(sql)
            node = connections.get_thread_connection().name
            print(json.dumps({"node": node, "kind": kind, "length": len(sql), "rows": rows}), file=log, flush=True)
            if names == ["failures", "should_warn", "should_error"]:
                rows = rows or [[0, False, False]]
        table = table_from_data_flat([dict(zip(names, row, strict=True)) for row in rows], names)
        return BigQueryAdapterResponse(_message="OK"), table

    def load_dataframe(adapter, project, dataset, name, table, column_types, _):
        fields = adapter._agate_to_schema(table, column_types)
        columns = ", ".join(f"`{field.name}` {field.field_type}" for field in fields)
        warehouse.analyse(f"create table `{project}`.`{dataset}`.`{name}` ({columns})")

    def list_relations(adapter, schema):
        names = [name for dataset, name in warehouse.tables if dataset == schema.schema]
        return [adapter.Relation.create("none", schema.schema, name, type="table") for name in names]

    def get_relation(adapter, database, schema, identifier):
        exists = (schema, identifier) in warehouse.tables
        return adapter.Relation.create(database, schema, identifier, type="table") if exists else None

    def get_columns(_, sql):
        return [field for column in warehouse.analyse(sql)[1] for field in flattened(*column)]

    methods = {
        "load_dataframe": load_dataframe,
        "list_relations_without_caching": list_relations,
        "get_relation": get_relation,
        "get_column_schema_from_query": get_columns,
        "list_schemas": lambda *_: [],
        "create_schema": lambda *_: None,
    }
    with ExitStack() as stack:
        log = stack.enter_context(open("zetasql.jsonl", "w"))
        stack.enter_context(mock.patch.object(BigQueryConnectionManager, "execute", execute))
        for name, method in methods.items():
            stack.enter_context(mock.patch.object(BigQueryAdapter, name, method))
        yield
