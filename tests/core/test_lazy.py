from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from core.lazy import cached_property


def test_two_instances_compute_side_by_side_and_each_only_once():
    both_inside = Barrier(2, timeout=10)

    class Slow:
        @cached_property
        def value(self):
            return both_inside.wait()

    pair = Slow(), Slow()
    with ThreadPoolExecutor(2) as pool:
        values = list(pool.map(lambda each: each.value, pair))
    assert sorted(values) == [0, 1]
    assert [each.value for each in pair] == values
