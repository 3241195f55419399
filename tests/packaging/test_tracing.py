"""The suite's time depends on coverage leaving most tests alone."""

from coverage import Coverage


def test_a_test_that_does_not_count_for_coverage_is_not_traced():
    assert Coverage.current() is None
