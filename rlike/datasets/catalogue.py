"""Which data sets ship, by R package. docs/data.md credits each with its source and licence."""

from pathlib import Path

CATALOGUE = {
    "datasets": (
        "airquality", "anscombe", "attitude", "cars", "ChickWeight", "esoph", "faithful",
        "InsectSprays", "iris", "longley", "mtcars", "PlantGrowth", "swiss", "ToothGrowth", "trees",
        "USArrests", "warpbreaks", "women",
    ),
    "MASS": ("birthwt", "Boston", "Cars93", "crabs", "Insurance", "Pima.te", "Pima.tr"),
    "ISLR2": (
        "Auto", "Bikeshare", "Boston", "Caravan", "Carseats", "College", "Credit", "Default",
        "Hitters", "NCI60", "OJ", "Portfolio", "Smarket", "Wage", "Weekly",
    ),
    "gclus": ("body", "wine"),
}  # fmt: skip

NUMBERS_AS_ROW_NAMES = {
    "datasets": ("ChickWeight", "faithful"),
    "MASS": ("Boston", "Cars93", "crabs", "Insurance", "Pima.te", "Pima.tr"),
    "ISLR2": ("Bikeshare", "Boston", "Caravan", "Carseats", "Credit", "OJ", "Smarket", "Weekly"),
    "gclus": ("body", "wine"),
}
"""R stores 1, 2, 3 as these frames' own row names, so `as.matrix` keeps them."""


def file_of(package: str, name: str) -> Path:
    return Path(__file__).parent / "files" / f"{package}.{name}.json.xz"
