"""R's matching of a call's arguments to the parameters of one of the script's own functions."""

from rlike.language.syntax import Apply, Argument, Node
from rlike.porting.facts import Refused


def matched_arguments(parameters: list[str], node: Apply) -> list[Argument]:
    """R's matching, as arguments that Python matches the same way."""
    arguments, callee = node.arguments, node.head
    leading = _before_dots(parameters)
    named = _by_full_name(parameters, leading, arguments, callee)
    unnamed = [value for name, value in arguments if name is None]
    free = [name for name in leading if name not in named]
    extra = unnamed[len(free) :]
    if extra and "..." not in parameters:
        raise Refused(f"unused argument: {callee}() takes {len(parameters)}.")
    by_position = {name: value for name, value in zip(free, unnamed) if value is not None}
    if extra:
        by_position |= {name: named.pop(name) for name in leading if name in named}
    ordered: list[Node | None] = []
    for name in leading:
        if name not in by_position:
            break
        ordered.append(by_position.pop(name))
    keywords = [Argument(*pair) for pair in (by_position | named).items()]
    return [Argument(None, value) for value in ordered + extra] + keywords


def parameters_given(parameters: list[str], node: Apply) -> list[tuple[str, Node | None]]:
    """Each argument with the parameter that takes it, in the order of the Python call."""
    leading, given = iter(_before_dots(parameters)), []
    for name, value in matched_arguments(parameters, node):
        taker = next(leading, "...") if name is None else name
        given.append((taker if taker in parameters else "...", value))
    return given


def _before_dots(parameters: list[str]) -> list[str]:
    return parameters[: parameters.index("...")] if "..." in parameters else parameters


def _by_full_name(
    parameters: list[str], leading: list[str], arguments: tuple[Argument, ...], callee: str
) -> dict[str, Node]:
    exact = {name for name, _ in arguments if name in parameters}
    named: dict[str, Node] = {}
    for name, value in arguments:
        if name is not None and value is not None:
            fits = [each for each in leading if each.startswith(name) and each not in exact]
            full = fits[0] if name not in exact and len(fits) == 1 else name
            if full in named or (full not in parameters and "..." not in parameters):
                raise Refused(f"the argument '{name}' does not match one parameter of {callee}().")
            named[full] = value
    return named
