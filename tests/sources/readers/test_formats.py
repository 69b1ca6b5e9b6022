"""Each reader beside pandas, and on what pandas writes."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import zipfile

import numpy as np
import pandas as pd
import pyarrow
import pytest

from checker.base import limits
from checker.sources.readers import delimited
from tests.sources.tables import labels, opened, refusal, table_of, values

CLEAN = "seed,acc\n1,0.91\n2,0.93\n"


def generated(seed):
    """A table of any size, with short rows, empty cells, an empty column, blank lines and awkward labels."""
    rng = random.Random(seed)
    size = rng.choice([1, 2, 5, 98, 99, 100, 101, 120, 499, 501, 3000])
    metrics = [f"m{number}" for number in range(rng.randint(1, 5))]
    separator, is_ragged, has_blanks = rng.choice(",;\t"), rng.random() < 0.5, rng.random() < 0.5
    methods = rng.choice([["a", "b"], ["a b", "ü"], ["a,b", 'c"d', "e;\nf"]])
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"]))
    writer.writerow(["method", "seed", *metrics, "note"])
    for row in range(size):
        cells = [
            rng.choice(methods),
            row,
            *(rng.choice(["", rng.gauss(0, 50), rng.random()]) for _ in metrics),
            "",
        ]
        writer.writerow(cells[: rng.randint(2, len(cells))] if is_ragged else cells)
        if has_blanks and rng.random() < 0.05:
            writer.writerow([])
    return stream.getvalue(), separator, metrics


@pytest.mark.parametrize("large", [10**9, 0], ids=["small", "through Arrow"])
def test_generated_tables_read_as_pandas_reads_them(project, monkeypatch, large):
    monkeypatch.setattr(delimited, "LARGE", large)
    for seed in range(60):
        text, separator, metrics = generated(seed)
        frame = pd.read_csv(io.StringIO(text), sep=separator)
        table = table_of(project, text)
        assert table.names == list(frame), seed
        for method, group in frame.groupby("method"):
            rows = table.select({"method": method})
            for metric in ("seed", *metrics):
                np.testing.assert_allclose(
                    table.values(metric, rows), group[metric], 1e-11, err_msg=str(seed)
                )


@pytest.mark.parametrize("large", [10**9, 0])
@pytest.mark.parametrize("size", [3, 98, 120, 700])
def test_a_bad_row_is_named_at_any_size(project, monkeypatch, size, large):
    monkeypatch.setattr(delimited, "LARGE", large)
    text = "Title\n\nseed,acc\n" + "".join(f"{seed},0.9\n" for seed in range(size)) + "\n"
    assert f"Row {size + 5} has 3 cells" in refusal(table_of, project, text + f"{size},0,9\n")
    table = table_of(project, text + f"{size},oops\n")
    assert f"row {size + 5} of" in table.unusable("acc", table.select({})[-1:])


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ('#{"started": 1.5, "task": "toy"}\n' + CLEAN, {}),
        ("# " + CLEAN, {}),
        ("# made in May\n# " + CLEAN, {}),
        ("Run of,May\n" + CLEAN, {}),
        ('An "odd" title, 5, 6\n1,2\n' + CLEAN, {"header": 3}),
        (CLEAN.replace("0.9", "0,9").replace("1,0", "1;0").replace("2,0", "2;0").replace("d,", "d;"), {}),
        (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
        (CLEAN.encode("utf-32"), {"encoding": "UTF32"}),
        (("表題\n" + CLEAN).encode("shift_jis"), {"encoding": "shift_jis"}),
    ],
)
def test_what_lies_above_the_header_and_how_the_text_is_encoded(project, text, keys):
    assert values(table_of(project, text, **keys)) == [0.91, 0.93]


@pytest.mark.parametrize("first", ["base,NA", "base,", "base,failed\nbase,0.5"])
def test_a_first_row_without_a_number_is_no_header(project, first):
    assert values(table_of(project, f"method,acc\n{first}\nours,0.91\nours,0.93\n"), method="ours") == [
        0.91,
        0.93,
    ]


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("92.3%", 92.3),
        ("92.3 %", 92.3),
        ("–5.1", -5.1),
        ("−5.1", -5.1),
        ("92.3¹", None),
        ("10³", None),
        ("1_0", None),
    ],
)
def test_numbers_as_they_are_typed(project, cell, number):
    (found,) = values(table_of(project, f"seed,acc\n1,{cell}\n"))
    assert np.isnan(found) if number is None else found == number


def test_a_sign_in_the_wrong_encoding_is_not_lost(project):
    content = "seed,acc\n1,–5.1\n".encode("cp1252")
    assert values(table_of(project, content, encoding="cp1252")) == [-5.1]
    assert np.isnan(values(table_of(project, content, encoding="latin-1"))).all()


def test_points_among_semicolons_may_mark_thousands(project):
    table = table_of(project, "seed;acc\n1;1.234\n2;1.250\n")
    assert "could be 1.234 or 1234" in table.unusable("acc", table.select({}))
    assert values(table_of(project, "seed;acc;loss\n1;1.234;0.5\n")) == [1.234]


def zipped(content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("inner.csv", content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [
        ("gz", gzip.compress),
        ("bz2", bz2.compress),
        ("xz", lzma.compress),
        ("zip", zipped),
        ("zst", lambda content: pyarrow.compress(content, "zstd", asbytes=True)),
    ],
)
def test_compressed_files(project, monkeypatch, suffix, pack):
    name, packed = f"t.csv.{suffix}", pack(CLEAN.encode())
    assert values(table_of(project, packed, name)) == [0.91, 0.93]
    assert "cannot be unpacked" in refusal(table_of, project, packed[:-12], name)
    monkeypatch.setattr(limits, "TABLE_BYTES", 200_000)
    assert "over the limit" in refusal(table_of, project, pack(b"0" * 300_000), name)


@pytest.mark.parametrize("name", ["t.csv", "t.parquet", "t.json.gz"])
def test_a_git_lfs_pointer_is_named(project, name):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n"
    assert "git lfs pull" in refusal(table_of, project, pointer, name)


@pytest.mark.parametrize("name", ["t.parquet", "t.xlsx", "t.json", "t.jsonl", "t.md"])
def test_a_file_in_another_format_is_refused(project, name):
    assert "It is not a valid" in refusal(table_of, project, CLEAN, name)


@pytest.mark.parametrize("seeds", [[1, 2, 3], [42, 7, 100]])
@pytest.mark.parametrize("form", ["parquet", "columns", "split", "index", "table"])
def test_a_seed_in_the_index_still_pairs(project, form, seeds):
    frame = pd.DataFrame({"seed": seeds, "acc": [0.1, 0.2, 0.3]}).set_index("seed")
    if form == "parquet":
        table = table_of(project, frame.to_parquet(), "t.parquet")
    else:
        table = table_of(project, frame.to_json(orient=form), "t.json")
    assert dict(zip(labels(table), values(table), strict=True)) == frame.acc.to_dict()


def test_merged_cells_label_each_of_their_rows(project):
    frame = pd.DataFrame(
        {"method": ["ours"] * 4 + ["base"] * 4, "lr": [0.1, 0.1, 1, 1] * 2, "run": [1, 2] * 4}
    )
    frame = frame.assign(acc=np.arange(8) / 10).set_index(["method", "lr", "run"])
    frame.to_excel(project.root / "t.xlsx")
    assert values(opened(project, "t.xlsx"), method="base", lr=1) == [0.6, 0.7]
    exported = pd.read_excel(project.root / "t.xlsx", engine="openpyxl").to_csv(index=False)
    assert "merged cells" in refusal(values, table_of(project, exported), method="ours", lr=0.1)


def test_nested_json(project):
    runs = {"maze": {"ours": {"0": {"acc": 0.9}, "1": {"acc": 0.8}}, "base": {"1": {"acc": 0.7}}}}
    assert "levels: [" in refusal(table_of, project, json.dumps(runs), "t.json")
    table = opened(project, "t.json", levels=["task", "method", "seed"])
    assert (values(table, method="ours"), labels(table, method="base")) == ([0.9, 0.8], [1])
    assert "At maze/ours/0/acc" in refusal(opened, project, "t.json", levels=list("abcde"))
    lists = table_of(project, '{"a": [1.5, 2.5], "b": [3.5]}', "t.json", levels=["method", "seed"])
    assert values(lists, "value", method="a") == [1.5, 2.5]


def test_one_object_is_one_row(project):
    table = table_of(project, '{"results": {"quiz": {"acc": 0.61}}, "config": {"shots": 0}}', "t.json")
    assert values(table, "results_quiz_acc") == [0.61]


def test_json_lines_whose_keys_change_late(project):
    rows = [{"seed": seed, "acc": 0.5} for seed in range(10_001)] + [{"late": 1, "seed": -1}]
    table = table_of(project, "\n".join(map(json.dumps, rows)), "t.jsonl")
    frame = pd.DataFrame(rows).sort_values("seed")
    for name in frame:
        np.testing.assert_array_equal(values(table, name), frame[name])


def test_markdown(project):
    page = "# Results\n\n| Method | acc |\n|:--|--:|\n| **a\\|b** | **0.9** |\n| c | 0.8 |\n\nSome text.\n"
    assert values(table_of(project, page, "t.md"), method="a|b") == [0.9]
    two = page + "\nx | acc\n--- | ---\n1 | 0.5\n"
    assert "lines 3, 10" in refusal(table_of, project, two, "t.md")
    assert values(table_of(project, two, "t.md", header=10)) == [0.5]
