from random import Random

import pyarrow as pa
import pytest

from resources import warehouse


@pytest.mark.parametrize("rows", [0, 1, 59, 60, 61, 250])
def test_a_table_read_in_spans_gives_each_row_once_and_in_order(tmp_path, monkeypatch, rows):
    monkeypatch.setattr(warehouse, "BATCH_ROWS", 3)
    columns = pa.schema({"key": pa.int64()})
    records = [{"key": key} for key in Random(rows).sample(range(1000), rows)]
    with warehouse.Warehouse(tmp_path).draft(columns, warehouse.in_batches(records, columns)) as t:
        assert pa.concat_tables(t.batches()).to_pylist() == records
        ordered = [key for batch in t.in_order("key") for key in batch["key"].to_pylist()]
    assert ordered == sorted(record["key"] for record in records)
