from collections import Counter

from transforms.dumps import partition


def test_a_large_partition_is_split_with_its_threads_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(partition, "MAX_PARTITION_BYTES", 50_000)
    monkeypatch.setattr(partition, "BUFFER_BYTES", 100_000)
    entries = [
        partition.Entry("site", str(number % 900), False, False, 0, 0, 0, number, None, b"x" * 50)
        for number in range(2700)
    ]
    writer = partition.PartitionWriter(str(tmp_path), count=4)
    for entry in entries:
        writer.add(entry)
    written = writer.close()
    assert len(list(tmp_path.iterdir())) == 1
    split = [
        list(partition.entries_in(pieces))
        for number in range(4)
        for group in partition.small_enough(
            [piece for own, piece in written if own == number], str(tmp_path), stride=4
        )
        for pieces in group
    ]
    assert Counter(entry for each in split for entry in each) == Counter(entries)
    assert sum(len({entry.thread_id for entry in each}) for each in split) == 900
    assert max(map(len, split)) * 250 < 1.3 * 50_000
