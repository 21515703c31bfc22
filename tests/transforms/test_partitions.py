from transforms import partitions


def test_a_large_partition_is_dealt_again_with_its_threads_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(partitions, "MAX_PARTITION_BYTES", 50_000)
    entries = [(0, str(number % 900), 0, number, None, b"x" * 50) for number in range(2700)]
    writer = partitions.PartitionWriter(str(tmp_path), count=4)
    for entry in entries:
        writer.add(entry)
    dealt = [
        list(partitions.entries_in(pieces))
        for _, piece in writer.close()
        for pieces in partitions.small_enough([piece], str(tmp_path), stride=4)
    ]
    assert sorted(entry for each in dealt for entry in each) == sorted(entries)
    assert sum(len({entry[1] for entry in each}) for each in dealt) == 900
    assert max(map(len, dealt)) * 250 < 1.3 * 50_000
