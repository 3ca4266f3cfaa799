"""The covariance models of Celeux and Govaert (Pattern Recognition 28, 1995).

A name gives the volume, the shape and the orientation: each is Equal across the components,
Variable, or the Identity. One variable has only a volume.
"""

DESCRIPTIONS = {
    "EII": "spherical, equal volume",
    "VII": "spherical, varying volume",
    "EEI": "diagonal, equal volume and shape",
    "VEI": "diagonal, equal shape",
    "EVI": "diagonal, equal volume, varying shape",
    "VVI": "diagonal, varying volume and shape",
    "EEE": "ellipsoidal, equal volume, shape and orientation",
    "VEE": "ellipsoidal, equal shape and orientation",
    "EVE": "ellipsoidal, equal volume and orientation",
    "VVE": "ellipsoidal, equal orientation",
    "EEV": "ellipsoidal, equal volume and shape",
    "VEV": "ellipsoidal, equal shape",
    "EVV": "ellipsoidal, equal volume",
    "VVV": "ellipsoidal, varying volume, shape, and orientation",
    "E": "univariate, equal variance",
    "V": "univariate, unequal variance",
    "X": "univariate normal",
    "XII": "spherical multivariate normal",
    "XXI": "diagonal multivariate normal",
    "XXX": "ellipsoidal multivariate normal",
}
MULTIVARIATE = tuple(DESCRIPTIONS)[:14]
DIAGONAL = MULTIVARIATE[:6]
UNIVARIATE = ("E", "V")

IDENTITY, EQUAL, VARIABLE = 0, 1, 2
_CONSTRAINTS = {"I": IDENTITY, "E": EQUAL, "X": EQUAL, "V": VARIABLE}


def constraints_of(name: str) -> tuple[int, int, int]:
    """What holds for the volume, the shape and the orientation."""
    volume, shape, orientation = (_CONSTRAINTS[letter] for letter in name.ljust(3, "I"))
    return volume, shape, orientation


def fitted_name(name: str, components: int) -> str:
    """With one component nothing can vary, and the model goes by X."""
    return name if components > 1 else name.replace("E", "X").replace("V", "X")


def parameter_count(name: str, width: int, components: int) -> int:
    copies = [(0, 1, components)[constraint] for constraint in constraints_of(name)]
    sizes = (1, width - 1, width * (width - 1) // 2)
    covariances = sum(count * size for count, size in zip(copies, sizes))
    return components - 1 + components * width + covariances
