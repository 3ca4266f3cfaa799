"""R's families: a variance function and a link, by name."""

from typing import Any

from rlike.base.elementwise import each_value
from rlike.base.generics import dispatch
from rlike.errors import RlikeError, did_you_mean
from rlike.language.arguments import r_function
from rlike.models.glm.links import LINKS, Link
from rlike.models.glm.variances import VARIANCES, OfMeans, Variance
from rlike.values.results import Result


def _elementwise(function: OfMeans, x: Any) -> Any:
    return each_value(lambda values: function(values.flatten()).reshape(values.shape), x)


class Family(Result):
    r_class = ("family",)
    component_names = ("family", "link", "linkfun", "linkinv", "variance", "mu.eta")

    def __init__(self, family: str, link: Any, varfun: str) -> None:
        # `binomial(link=log)` names the link by its function, as R allows.
        link = getattr(link, "__name__", link)
        for name, known, what in ((link, LINKS, "link"), (varfun, VARIANCES, "variance")):
            if not isinstance(name, str) or name not in known:
                raise RlikeError(f"'{name}' {what} not recognised: use one of {', '.join(known)}")
        self.family, self.link, self.varfun = family, link, varfun

    @property
    def link_rule(self) -> Link:
        return LINKS[self.link]

    @property
    def variance_rule(self) -> Variance:
        return VARIANCES[self.varfun]

    @property
    def has_unit_dispersion(self) -> bool:
        return self.family in ("binomial", "poisson")

    @property
    def counts_dispersion(self) -> bool:
        """Whether the likelihood has the dispersion as one more parameter."""
        return self.family in ("gaussian", "Gamma", "inverse.gaussian")

    def linkfun(self, mu: Any) -> Any:
        return _elementwise(self.link_rule.forward, mu)

    def linkinv(self, eta: Any) -> Any:
        return _elementwise(lambda values: self.link_rule.inverse(values)[0], eta)

    def variance(self, mu: Any) -> Any:
        return _elementwise(self.variance_rule.function, mu)

    def mu_eta(self, eta: Any) -> Any:
        return _elementwise(lambda values: self.link_rule.inverse(values)[1], eta)

    def printed(self, digits: int | None = None) -> list[str]:
        return ["", f"Family: {self.family} ", f"Link function: {self.link} ", ""]


@r_function
def gaussian(link: Any = "identity") -> Family:
    """R's `gaussian` family under `link`: normal errors.

    >>> gaussian().link
    'identity'
    """
    return Family("gaussian", link, "constant")


@r_function
def binomial(link: Any = "logit") -> Family:
    """R's `binomial` family under `link`: two classes, or counts of successes.

    >>> binomial().link
    'logit'
    """
    return Family("binomial", link, "mu(1-mu)")


@r_function
def poisson(link: Any = "log") -> Family:
    """R's `poisson` family under `link`: counts.

    >>> poisson().link
    'log'
    """
    return Family("poisson", link, "mu")


@r_function
def Gamma(link: Any = "inverse") -> Family:
    """R's `Gamma` family under `link`: positive values with a constant coefficient of variation.

    >>> Gamma().link
    'inverse'
    """
    return Family("Gamma", link, "mu^2")


@r_function
def inverse_gaussian(link: Any = "1/mu^2") -> Family:
    """R's `inverse.gaussian` family under `link`: positive, strongly skewed values.

    >>> inverse_gaussian().link
    '1/mu^2'
    """
    return Family("inverse.gaussian", link, "mu^3")


@r_function
def quasibinomial(link: Any = "logit") -> Family:
    """R's `quasibinomial` family under `link`: `binomial` with an estimated dispersion.

    >>> quasibinomial().link
    'logit'
    """
    return Family("quasibinomial", link, "mu(1-mu)")


@r_function
def quasipoisson(link: Any = "log") -> Family:
    """R's `quasipoisson` family under `link`: `poisson` with an estimated dispersion.

    >>> quasipoisson().link
    'log'
    """
    return Family("quasipoisson", link, "mu")


@r_function
def quasi(link: Any = "identity", variance: str = "constant") -> Family:
    """R's `quasi` family: any `link`, and a `variance` of "mu(1-mu)", "mu", "mu^2" or "mu^3".

    >>> quasi("log", "mu^2").link
    'log'
    """
    return Family("quasi", link, variance)


@r_function
def family(object: Any) -> Family:
    """R's `family`: the family of the glm fit `object`.

    >>> family(glm("am ~ wt", binomial, data("mtcars"))).link
    'logit'
    """
    return dispatch("family", object, (), {}, "family")


_MAKERS = (gaussian, binomial, poisson, Gamma, inverse_gaussian, quasibinomial, quasipoisson, quasi)
_BY_NAME: dict[str, Any] = {maker.__name__.replace("_", "."): maker for maker in _MAKERS}


def as_family(value: Any) -> Family:
    """A family, the function that makes one, or that function's name."""
    if isinstance(value, Family):
        return value
    name = getattr(value, "__name__", None) if callable(value) else value
    if not isinstance(name, str):
        raise RlikeError(f"'family' not recognized: it is a {type(value).__name__}. Name data=")
    if (name := name.replace("_", ".")) not in _BY_NAME:
        hint = did_you_mean(name, _BY_NAME) or f" It may be: {', '.join(_BY_NAME)}."
        raise RlikeError(f"'family' not recognized: '{name}'.{hint}")
    return _BY_NAME[name]()
