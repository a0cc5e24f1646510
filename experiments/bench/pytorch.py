"""The thesis's network in plain batched PyTorch with `nn.LSTM`: the peer to beat, and a second implementation."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from quotex.support.settings import TASKS, Settings
from quotex.thesis.network import used_by
from quotex.thesis.windows import FEATURES, window_sizes

_GATE_ORDER = (0, 1, 3, 2)  # ours is i, f, o, u; PyTorch has i, f, u, o


class Network:
    def __init__(self, settings: Settings, weights: Mapping[str, np.ndarray], device: str = "cpu") -> None:
        self.settings = settings
        self.device = device
        self.weights = {
            name: torch.tensor(weight, device=device, requires_grad=True)
            for name, weight in weights.items()
            if ".lstm." not in name
        }
        self.lstms = {owner: _lstm(weights, f"{owner}.lstm").to(device) for owner in ("shared", "mention")}
        trained = dict(self.weights)
        for owner, lstm in self.lstms.items():
            trained |= {f"{owner}.{name}": weight for name, weight in lstm.named_parameters() if "bias_hh" not in name}
        self.optimisers = {}
        for task in TASKS:
            chosen = settings.task(task)
            used = list(used_by(task, trained).values())
            self.optimisers[task] = torch.optim.Adadelta(used, chosen.rate, chosen.rho, chosen.epsilon, chosen.l2)

    def step(self, task: str, windows: np.ndarray, labels: np.ndarray) -> float:
        """Learn from one batch, and return its cross-entropy."""
        self.optimisers[task].zero_grad()
        targets = torch.tensor(labels, device=self.device).long()
        loss = functional.cross_entropy(self.scores(task, windows), targets, reduction="sum")
        loss.backward()
        self.optimisers[task].step()
        return loss.item()

    def infer(self, task: str, windows: np.ndarray) -> np.ndarray:
        """The likeliest class of each example."""
        with torch.inference_mode():
            return self.scores(task, windows).argmax(dim=1).cpu().numpy()

    def scores(self, task: str, windows: np.ndarray) -> torch.Tensor:
        """The score of each class for each example, before the softmax."""
        numbers = torch.tensor(windows, device=self.device).long()
        sizes = window_sizes(task, self.settings)
        centre = max(sizes)
        slots: dict[int, torch.Tensor] = {}
        for size in set(sizes):  # windows of one size go in one batch
            chosen = [slot for slot, other in enumerate(sizes) if other == size]
            tokens = numbers[:, chosen, centre - size : centre + size + 1].flatten(0, 1)
            vectors = [self._embedded("shared", feature, tokens) for feature in FEATURES[:2]]
            states = self._both_ways("shared", torch.cat(vectors, dim=2))
            slots |= dict(zip(chosen, states.reshape(len(numbers), len(chosen), -1).unbind(1), strict=True))
        if task == "mention":
            tags = [self._embedded("mention", feature, tokens) for feature in FEATURES[2:]]
            hidden = self._both_ways("mention", torch.cat([states, *tags], dim=2)).max(dim=1).values
        else:
            flat = torch.cat([slots[slot] for slot in sorted(slots)], dim=1)
            hidden = self._affine(f"{task}.first", flat).tanh()
        hidden = self._affine(f"{task}.hidden", hidden).tanh()
        return self._affine(f"{task}.output", hidden)

    def _embedded(self, owner: str, feature: str, tokens: torch.Tensor) -> torch.Tensor:
        return functional.embedding(tokens[..., FEATURES.index(feature)], self.weights[f"{owner}.{feature}"])

    def _both_ways(self, owner: str, inputs: torch.Tensor) -> torch.Tensor:
        states, _ = self.lstms[owner](torch.cat([inputs, inputs.flip(1)]))
        forward, backward = states.chunk(2)
        return torch.cat([forward, backward.flip(1)], dim=2)

    def _affine(self, name: str, inputs: torch.Tensor) -> torch.Tensor:
        return torch.addmm(self.weights[f"{name}.b"], inputs, self.weights[f"{name}.W"])


def _lstm(weights: Mapping[str, np.ndarray], name: str) -> nn.LSTM:
    def converted(suffix: str) -> torch.Tensor:
        gates = np.split(weights[f"{name}.{suffix}"].T, 4)
        return torch.tensor(np.concatenate([gates[at] for at in _GATE_ORDER]))

    lstm = nn.LSTM(len(weights[f"{name}.W"]), len(weights[f"{name}.U"]), batch_first=True)
    bias = converted("b")
    lstm.load_state_dict(
        {"weight_ih_l0": converted("W"), "weight_hh_l0": converted("U"), "bias_ih_l0": bias, "bias_hh_l0": 0 * bias}
    )
    lstm.bias_hh_l0.requires_grad_(False)
    return lstm
