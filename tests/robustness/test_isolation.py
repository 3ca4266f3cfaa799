"""A fit and its caller's data leave each other alone."""

import contextlib
import gc
import pickle
import weakref

import numpy as np
import pandas as pd

import rlike as r
from tests.robustness.models import ROWS, assert_same, for_models, predictors

GENERICS = (r.summary, r.coef, r.fitted, r.residuals, r.predict, r.model_frame, r.update, r.augment)


def everything_about(fit):
    """Each component and generic as text. Many are computed only when first asked for."""
    with np.printoptions(threshold=10_000):
        texts = [repr(fit), *(repr(value) for _, value in fit.components())]
    for generic in GENERICS:
        r.set_seed(1)
        with contextlib.suppress(r.RlikeError):
            texts.append(repr(generic(fit)))
    return texts


def around_arrays(frame):
    """A frame that pandas does not know to be shared, and the arrays behind it."""
    arrays = {name: frame[name].to_numpy(copy=True) for name in frame.select_dtypes("number")}
    return pd.DataFrame(dict(frame) | arrays, copy=False), list(arrays.values())


@for_models()
def test_input_is_unchanged(model):
    frame = model.data()
    fit = model.fit(frame)
    model.answer(fit, frame)
    everything_about(fit)
    pd.testing.assert_frame_equal(frame, model.data(), check_exact=True)


@for_models()
def test_later_changes_to_a_frame_do_not_reach_the_fit(model):
    def fit_to_new_frame(spoil):
        frame, arrays = around_arrays(model.data())
        fit = model.fit(frame)
        if spoil:
            for array in arrays:
                array[:] = array[::-1] + 1
            frame.iloc[:5] = frame.iloc[5:10].to_numpy()
        return fit

    spoiled, kept = fit_to_new_frame(True), fit_to_new_frame(False)
    assert everything_about(spoiled) == everything_about(kept)
    assert_same(model.answer(spoiled, model.data()), model.answer(kept, model.data()))


@for_models(lambda model: not model.by_formula)
def test_later_changes_to_arrays_do_not_reach_the_fit(model):
    def fit_to_new_arrays(order, spoil):
        frame = model.data()
        given = [np.array(predictors(frame).select_dtypes("number"), order=order)]
        if model.response:
            given.append(frame.y.array.copy() if model.response == "class" else np.array(frame.y))
        before = [each.copy() for each in given]
        r.set_seed(1)
        fit = model.function(*given, **model.options)
        for each, original in zip(given, before):
            np.testing.assert_array_equal(each, original)
            each[:] = original[::-1] if spoil else original
        return fit

    for order in "CF":
        spoiled, kept = fit_to_new_arrays(order, True), fit_to_new_arrays(order, False)
        assert everything_about(spoiled) == everything_about(kept)


@for_models(lambda model: model.predictor)
def test_changing_a_prediction_does_not_change_the_next(model):
    frame = model.data()
    fit = model.fit(frame)
    expected = everything_about(fit)
    for generic in (r.predict, r.fitted, r.residuals, r.coef):
        with contextlib.suppress(r.RlikeError):
            value = generic(fit)
            if isinstance(value, pd.Series | np.ndarray) and value.ndim == 1:
                r.ix(value)[1] = r.ix(value)[len(value)]
    assert everything_about(fit) == expected


@for_models()
def test_fit_keeps_neither_its_frame_nor_its_callers_variables_alive(model):
    def caller():
        frame, bystander = model.data(), np.zeros(ROWS)
        return model.fit(frame), [weakref.ref(frame), weakref.ref(bystander)]

    fit, references = caller()
    if any(reference() is not None for reference in references):
        gc.collect()
    assert all(reference() is None for reference in references)
    assert repr(fit)


@for_models()
def test_pickled_fit_is_the_same(model):
    frame = model.data()
    fit = model.fit(frame)
    fresh = pickle.loads(pickle.dumps(fit))
    expected = everything_about(fit)
    used = pickle.loads(pickle.dumps(fit))
    for twin in (fresh, used):
        assert everything_about(twin) == expected
        assert_same(model.answer(twin, frame), model.answer(fit, frame))
