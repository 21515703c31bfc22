from transforms.dumps import partition


def test_a_large_partition_is_split_with_its_threads_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(partition, "MAX_PARTITION_BYTES", 50_000)
    entries = [
        partition.Entry("site", str(number % 900), False, False, 0, 0, 0, number, None, b"x" * 50)
        for number in range(2700)
    ]
    writer = partition.PartitionWriter(str(tmp_path), count=4)
    for entry in entries:
        writer.add(entry)
    split = [
        list(partition.entries_in(pieces))
        for _, piece in writer.close()
        for pieces in partition.small_enough([piece], str(tmp_path), stride=4)
    ]
    assert sorted(entry for each in split for entry in each) == sorted(entries)
    assert sum(len({entry.thread_id for entry in each}) for each in split) == 900
    assert max(map(len, split)) * 250 < 1.3 * 50_000
