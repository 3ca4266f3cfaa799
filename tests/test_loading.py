import gc

import pytest

from rlike.loading import long_lived_objects


def test_the_collector_runs_again_after_a_failed_import():
    with pytest.raises(ImportError), long_lived_objects():
        assert not gc.isenabled()
        raise ImportError
    assert gc.isenabled()
    assert gc.get_freeze_count() == 0


def test_garbage_from_the_pause_is_still_collected():
    gc.collect()
    with long_lived_objects():
        cycle = []
        cycle.append(cycle)
        del cycle
    assert gc.collect() >= 1


@pytest.mark.parametrize(("change", "undo"), [(gc.disable, gc.enable), (gc.freeze, gc.unfreeze)])
def test_a_programs_own_settings_stay(change, undo):
    change()
    try:
        before = gc.isenabled(), gc.get_freeze_count() > 0
        with long_lived_objects():
            pass
        assert (gc.isenabled(), gc.get_freeze_count() > 0) == before
    finally:
        undo()
