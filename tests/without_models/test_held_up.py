from importlib.resources import files

import numpy as np
import pytest
import tomlkit

from edge_models.spotting.held_up import HeldKind, HeldUp, choose_kind
from edge_models.spotting.labels import Labels, shipped_labels


@pytest.mark.parametrize(
    ("chances", "expected"),
    [
        pytest.param({"TIN": 0.9, "JAR": 0.1}, HeldUp(HeldKind.TIN, True), id="a clear shape"),
        pytest.param({"TIN": 0.5, "JAR": 0.5}, HeldUp(HeldKind.PACKAGE, True), id="either of two shapes"),
        pytest.param({"BILL": 0.5, "RECEIPT": 0.45}, HeldUp(HeldKind.PAGE, True), id="either of two pages"),
        pytest.param({"BLISTER_PACK": 1}, HeldUp(HeldKind.BLISTER_PACK, True), id="two steps narrower"),
        pytest.param({"MEDICINE_BOX": 0.5, "BLISTER_PACK": 0.4}, HeldUp(HeldKind.MEDICINE, True), id="some medicine"),
        pytest.param({"LETTER": 0.8, "ORDINARY": 0.2}, HeldUp(HeldKind.PAGE, False), id="faint, so broad"),
        pytest.param({"LETTER": 0.5, "TIN": 0.5}, None, id="unrelated kinds"),
        pytest.param({"ORDINARY": 0.6, "SIGN": 0.4}, None, id="an ordinary scene"),
    ],
)
def test_the_narrowest_clear_kind_is_chosen(chances, expected):
    assert choose_kind(chances) == expected


def test_a_label_gains_nothing_by_having_more_descriptions():
    labels = Labels(np.array(["one", "many", "many", "many"]), np.ones((4, 1), np.float32))
    assert labels.chances(np.ones(1, np.float32)) == {"one": 0.5, "many": 0.5}


def test_the_shipped_labels_are_those_that_are_described():
    described = tomlkit.parse((files("calibration.fitting") / "label_descriptions.toml").read_bytes()).unwrap()
    assert set(described["kinds"]) == {"ORDINARY", *HeldKind.__members__} - {HeldKind.INVOICE.name}
    for group, labels in described.items():
        assert list(shipped_labels(group).names) == [
            name for name, descriptions in labels.items() for _ in descriptions
        ]
