"""R's d, p and q functions. Those that take `ncp` in R take their flags by name only."""

from typing import Any

from rlike.base.distribution_calls import density_of, quantile_of, tail_of
from rlike.language.arguments import r_function


@r_function
def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: bool = False) -> Any:
    """R's `dnorm`: the normal density at `x`, with this `mean` and `sd`.

    `log` asks for its logarithm.

    >>> show(dnorm(1))
    [1] 0.2419707
    """
    return density_of("Normal", log, x=x, mean=mean, sd=sd)


@r_function
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `pnorm`: the normal probability up to `q`, with this `mean` and `sd`.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(pnorm(1.96))
    [1] 0.9750021
    """
    return tail_of("Normal", lower_tail, log_p, q=q, mean=mean, sd=sd)


@r_function
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qnorm`: the normal quantile at `p`, with this `mean` and `sd`.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qnorm(0.975))
    [1] 1.959964
    """
    return quantile_of("Normal", lower_tail, log_p, p=p, mean=mean, sd=sd)


@r_function
def dt(x: Any, df: Any, *, log: bool = False) -> Any:
    """R's `dt`: Student's t density at `x`, on `df` degrees of freedom.

    `log` asks for its logarithm.

    >>> show(dt(0, 5))
    [1] 0.3796067
    """
    return density_of("Student", log, x=x, df=df)


@r_function
def pt(q: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `pt`: Student's t probability up to `q`, on `df` degrees of freedom.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(pt(2, 5))
    [1] 0.9490303
    """
    return tail_of("Student", lower_tail, log_p, q=q, df=df)


@r_function
def qt(p: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qt`: Student's t quantile at `p`, on `df` degrees of freedom.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qt(0.975, 5))
    [1] 2.570582
    """
    return quantile_of("Student", lower_tail, log_p, p=p, df=df)


@r_function
def df(x: Any, df1: Any, df2: Any, *, log: bool = False) -> Any:
    """R's `df`: the F density at `x`, on `df1` and `df2` degrees of freedom.

    `log` asks for its logarithm.

    >>> show(df(1, 3, 10))
    [1] 0.4041228
    """
    return density_of("Fisher", log, x=x, df1=df1, df2=df2)


@r_function
def pf(q: Any, df1: Any, df2: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `pf`: the F probability up to `q`, on `df1` and `df2` degrees of freedom.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(pf(4, 3, 10))
    [1] 0.9586523
    """
    return tail_of("Fisher", lower_tail, log_p, q=q, df1=df1, df2=df2)


@r_function
def qf(p: Any, df1: Any, df2: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qf`: the F quantile at `p`, on `df1` and `df2` degrees of freedom.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qf(0.95, 3, 10))
    [1] 3.708265
    """
    return quantile_of("Fisher", lower_tail, log_p, p=p, df1=df1, df2=df2)


@r_function
def dchisq(x: Any, df: Any, *, log: bool = False) -> Any:
    """R's `dchisq`: the chi-squared density at `x`, on `df` degrees of freedom.

    `log` asks for its logarithm.

    >>> show(dchisq(1, 2))
    [1] 0.3032653
    """
    return density_of("ChiSquared", log, x=x, df=df)


@r_function
def pchisq(q: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `pchisq`: the chi-squared probability up to `q`, on `df` degrees of freedom.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(pchisq(3.84, 1))
    [1] 0.9499565
    """
    return tail_of("ChiSquared", lower_tail, log_p, q=q, df=df)


@r_function
def qchisq(p: Any, df: Any, *, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qchisq`: the chi-squared quantile at `p`, on `df` degrees of freedom.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qchisq(0.95, 1))
    [1] 3.841459
    """
    return quantile_of("ChiSquared", lower_tail, log_p, p=p, df=df)


@r_function
def dbinom(x: Any, size: Any, prob: Any, log: bool = False) -> Any:
    """R's `dbinom`: the binomial mass at `x`, for `size` trials of chance `prob`.

    `log` asks for its logarithm.

    >>> show(dbinom(3, 10, 0.5))
    [1] 0.1171875
    """
    return density_of("Binomial", log, x=x, size=size, prob=prob)


@r_function
def pbinom(q: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `pbinom`: the binomial probability up to `q`, for `size` trials of chance `prob`.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(pbinom(3, 10, 0.5))
    [1] 0.171875
    """
    return tail_of("Binomial", lower_tail, log_p, q=q, size=size, prob=prob)


@r_function
def qbinom(p: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qbinom`: the binomial quantile at `p`, for `size` trials of chance `prob`.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qbinom(0.9, 10, 0.5))
    [1] 7
    """
    return quantile_of("Binomial", lower_tail, log_p, p=p, size=size, prob=prob)


@r_function
def dpois(x: Any, lambda_: Any, log: bool = False) -> Any:
    """R's `dpois`: the Poisson mass at `x`, with mean `lambda_`.

    `log` asks for its logarithm.

    >>> show(dpois(2, 3))
    [1] 0.2240418
    """
    return density_of("Poisson", log, x=x, lambda_=lambda_)


@r_function
def ppois(q: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `ppois`: the Poisson probability up to `q`, with mean `lambda_`.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(ppois(2, 3))
    [1] 0.4231901
    """
    return tail_of("Poisson", lower_tail, log_p, q=q, lambda_=lambda_)


@r_function
def qpois(p: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qpois`: the Poisson quantile at `p`, with mean `lambda_`.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qpois(0.9, 3))
    [1] 5
    """
    return quantile_of("Poisson", lower_tail, log_p, p=p, lambda_=lambda_)


@r_function
def dlogis(x: Any, location: Any = 0, scale: Any = 1, log: bool = False) -> Any:
    """R's `dlogis`: the logistic density at `x`, with this `location` and `scale`.

    `log` asks for its logarithm.

    >>> show(dlogis(0))
    [1] 0.25
    """
    return density_of("Logistic", log, x=x, location=location, scale=scale)


@r_function
def plogis(
    q: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """R's `plogis`: the logistic probability up to `q`, with this `location` and `scale`.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(plogis(2))
    [1] 0.8807971
    """
    return tail_of("Logistic", lower_tail, log_p, q=q, location=location, scale=scale)


@r_function
def qlogis(
    p: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """R's `qlogis`: the logistic quantile at `p`, with this `location` and `scale`.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qlogis(0.75))
    [1] 1.098612
    """
    return quantile_of("Logistic", lower_tail, log_p, p=p, location=location, scale=scale)


@r_function
def dunif(x: Any, min: Any = 0, max: Any = 1, log: bool = False) -> Any:
    """R's `dunif`: the uniform density at `x`, between `min` and `max`.

    `log` asks for its logarithm.

    >>> show(dunif(1, 0, 4))
    [1] 0.25
    """
    return density_of("Uniform", log, x=x, min=min, max=max)


@r_function
def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `punif`: the uniform probability up to `q`, between `min` and `max`.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(punif(1, 0, 4))
    [1] 0.25
    """
    return tail_of("Uniform", lower_tail, log_p, q=q, min=min, max=max)


@r_function
def qunif(p: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qunif`: the uniform quantile at `p`, between `min` and `max`.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qunif(0.5, 0, 4))
    [1] 2
    """
    return quantile_of("Uniform", lower_tail, log_p, p=p, min=min, max=max)


@r_function
def dexp(x: Any, rate: Any = 1, log: bool = False) -> Any:
    """R's `dexp`: the exponential density at `x`, with this `rate`.

    `log` asks for its logarithm.

    >>> show(dexp(1, 2))
    [1] 0.2706706
    """
    return density_of("Exponential", log, x=x, rate=rate)


@r_function
def pexp(q: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `pexp`: the exponential probability up to `q`, with this `rate`.

    `lower_tail=False` gives the probability beyond `q`, and `log_p` its logarithm.

    >>> show(pexp(1, 2))
    [1] 0.8646647
    """
    return tail_of("Exponential", lower_tail, log_p, q=q, rate=rate)


@r_function
def qexp(p: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """R's `qexp`: the exponential quantile at `p`, with this `rate`.

    `p` is the upper tail's with `lower_tail=False`, and a logarithm with `log_p`.

    >>> show(qexp(0.5, 2))
    [1] 0.3465736
    """
    return quantile_of("Exponential", lower_tail, log_p, p=p, rate=rate)
