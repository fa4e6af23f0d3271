import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from han.network.gru import RaggedGRU
from han.network.ragged import Ragged


@given(st.lists(st.integers(1, 6), min_size=1, max_size=5))
def test_gru_states_and_gradients_match_nn_gru_run_on_each_sequence_alone(lengths):
    """So padding neither starts the backward direction nor leaks between sequences."""
    torch.manual_seed(0)
    ours, theirs = RaggedGRU(3, 4).double(), torch.nn.GRU(3, 4, bidirectional=True).double()
    theirs.load_state_dict(ours.state_dict())
    inputs = torch.randn(4, 3, dtype=torch.float64, requires_grad=True)
    rows, slope = torch.randint(4, (sum(lengths),)), torch.randn(sum(lengths), 8).double()
    fast = ours(inputs, rows, Ragged(np.array(lengths), torch.device("cpu")))
    slow = torch.cat([theirs(part)[0] for part in inputs[rows].split(lengths)])
    torch.testing.assert_close(fast, slow)
    expected = torch.autograd.grad(slow, [inputs, *theirs.parameters()], slope)
    for _ in range(2):  # a second backward pass is as right as the first
        found = torch.autograd.grad(fast, [inputs, *ours.parameters()], slope, retain_graph=True)
        torch.testing.assert_close(found, expected)


def test_a_spent_graph_and_a_second_derivative_raise():
    x = torch.randn(2, 3, requires_grad=True)
    loss = RaggedGRU(3, 4)(x, torch.arange(2), Ragged(np.array([2]), x.device)).square().sum()
    (slope,) = torch.autograd.grad(loss, x, create_graph=True)
    with pytest.raises(RuntimeError, match="differentiate twice"):
        slope.sum().backward(retain_graph=True)
    loss.backward()
    with pytest.raises(RuntimeError, match="second time"):
        loss.backward()
