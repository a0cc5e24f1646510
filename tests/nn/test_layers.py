import math

import numpy as np
import pytest

from quotex.nn import layers
from quotex.nn.arrays import NUMPY
from quotex.nn.graphs import Graphs, values
from quotex.nn.optimisers import adadelta, adam
from quotex.nn.reading import ABSENT, both_ways, one_way


def slow_lstm(weights, vectors):
    """Equations 4-9 to 4-14, one token and one gate at a time."""
    w, u, b = (np.split(weights[f"l.{name}"].astype(float), 4, axis=-1) for name in "WUb")
    h = c = np.zeros(len(u[0]))
    for x in vectors:
        i, f, o = (1 / (1 + np.exp(-(x @ w[k] + h @ u[k] + b[k]))) for k in range(3))
        c = i * np.tanh(x @ w[3] + h @ u[3] + b[3]) + f * c
        h = o * np.tanh(c)
        yield h


def lstm_case(sequences, units, steps=4):
    """Few distinct rows, so that sequences share beginnings; and sequences of several lengths."""
    random = np.random.default_rng(1)
    weights = layers.new_lstm(random, "l", 3, units)
    weights["l.b"] += random.normal(size=4 * units).astype("f4")
    grid = random.integers(5, size=(sequences, steps))
    grid[1::3, -2:] = grid[2::5, :1] = ABSENT
    order, picks = both_ways(grid, grid != ABSENT)
    return weights, grid, {"rows": random.normal(size=(5, 3)).astype("f4"), "order": order, "picks": picks}


def test_lstm_reads_both_ways_as_the_equations_say():
    weights, grid, batch = lstm_case(6, 3)
    expected = []
    for row in grid:
        vectors = batch["rows"][row[row != ABSENT]]
        expected += np.hstack(
            [list(slow_lstm(weights, vectors)), list(slow_lstm(weights, vectors[::-1]))[::-1]]
        ).tolist()
    np.testing.assert_allclose(layers.lstm(NUMPY, weights, "l", **batch).reshape(-1, 6), expected, atol=1e-6)


# Narrow batches of a fitting width use the kernel's own product, and wide ones fill its gradient buffer several times.
@pytest.mark.parametrize(("sequences", "units"), [(6, 3), (7, 64), (300, 5)])
def test_fused_lstm_equals_the_plain_graph_with_its_gradients(sequences, units):
    weights, _, batch = lstm_case(sequences, units, steps=8 if sequences > 100 else 4)
    batch["emphasis"] = np.random.default_rng(2).normal(size=(len(batch["picks"]), units)).astype("f4")

    def results(xp):
        variables, inputs = xp.shared(weights), xp.inputs(batch)
        states = layers.lstm(xp, variables, "l", inputs["rows"], inputs["order"], inputs["picks"])
        gradients = xp.gradients((states * inputs["emphasis"]).sum(), {**variables, "rows": inputs["rows"]})
        return xp.function(inputs, [states, *gradients.values()])(batch)

    fused, plain = results(Graphs(interpreted=True)), results(Graphs(plain=True, interpreted=True))
    for ours, expected in zip(fused, plain, strict=True):
        np.testing.assert_allclose(ours, expected, atol=2e-5 * abs(expected).max())


def test_fused_lstm_refuses_a_row_that_does_not_exist():
    weights, _, batch = lstm_case(3, 2)
    xp = Graphs(interpreted=True)
    inputs = xp.inputs(batch)
    run = xp.function(inputs, [layers.lstm(xp, xp.shared(weights), "l", **inputs)])
    with pytest.raises(IndexError):
        run(batch | {"order": batch["order"] + 5})


def test_reading_backwards_begins_at_each_sequence_s_own_end():
    rows = np.array([[7, 8, 9], [4, 5, ABSENT]])
    order, picks = one_way(rows, rows != ABSENT, backwards=True)
    assert order.tolist() == [[9, 5], [8, 4], [7, ABSENT]]
    assert order.ravel()[picks].tolist() == [7, 8, 9, 4, 5]


def test_small_layers_against_worked_values():
    weights = {"a.W": np.array([[1.0, 2], [3, 4]]), "a.b": np.array([10.0, 20])}
    assert layers.affine(NUMPY, weights, "a", np.array([[1.0, 1]])).tolist() == [[14, 26]]
    assert layers.max_over_time(np.array([[[1, 5], [3, 2]]])).tolist() == [[3, 5]]
    logs = NUMPY.log_softmax(np.array([[1000, 1000 + math.log(3)]]))
    np.testing.assert_allclose(np.exp(logs), [[0.25, 0.75]])
    assert layers.cross_entropy(logs, np.array([[1, 0]])) == pytest.approx(math.log(4))


def stepped(rule, gradients):
    xp = Graphs(interpreted=True)
    weights, inputs = xp.shared({"w": np.ones(1, "f4")}), xp.inputs({"w": np.ones(1, "f4")})
    step = xp.function(inputs, [], rule(xp, weights, inputs)[0])
    for gradient in gradients:
        step({"w": np.float32([gradient])})
        yield float(values(weights)["w"][0])


def test_adadelta_against_steps_worked_by_hand():
    # G = 0.4, Δ = 2 √(0.01 / 0.41) = 0.312348, D = 0.009756; then G = 0.46, Δ = -√(0.019756 / 0.47) = -0.205022.
    found = stepped(lambda *graph: adadelta(*graph, rate=0.5, rho=0.9, epsilon=0.01), [2, -1])
    assert list(found) == pytest.approx([0.843826, 0.946337], abs=2e-6)


def test_adam_against_steps_worked_by_hand():
    # m = 0.2, v = 0.04; then m = 0.08, v = 0.0496, and 0.08 / √0.0496 = 0.359211.
    found = stepped(lambda *graph: adam(*graph, np.float32(0.1)), [2, -1])
    assert list(found) == pytest.approx([0.9, 0.864079], abs=2e-6)
