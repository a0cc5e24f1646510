"""The confidences that are fitted beside the network."""

from dataclasses import replace

import numpy as np

from quotex.joint.model import Model, shipped_path
from quotex.joint.train import finishing, markup
from quotex.scoring import same_span


def test_a_name_on_words_that_the_labels_give_to_nobody_is_a_wrong_name():
    model = Model.load(shipped_path("pt"))
    labelled = markup.documents("pt")[:100]
    direct_only = [replace(d, quotes=tuple(q for q in d.quotes if q.kind == "direct")) for d in labelled]
    fitted = finishing.calibrated(model, direct_only, same_span).with_name_threshold(0.0)
    quotes = [quote for document in labelled for quote in fitted.predict(document).quotes if quote.name_confidence]

    def mean_confidence(kind):
        return np.mean([quote.name_confidence for quote in quotes if quote.kind == kind])

    assert mean_confidence("indirect") < 0.3 < 0.7 < mean_confidence("direct")
