"""Evaluates the R inside a formula by walking its tree: at the fit, and again on new data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from rlike.base.factors import factor, with_levels
from rlike.base.vectors import colon
from rlike.errors import RlikeError, did_you_mean, listing
from rlike.formulas.functions import AGGREGATES, LEARNERS, allowed_function, learnt_arguments
from rlike.formulas.lookup import CONSTANTS, Columns, Outside, private_copy
from rlike.language.arguments import Formals
from rlike.language.deparser import deparse
from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply, Constant, Name, Node, is_binary, variable_names
from rlike.values.arithmetic import ARITHMETIC, COMPARISONS, is_among, operate, operate_unary
from rlike.values.atomic import Atomic
from rlike.values.checks import one_integer, one_number
from rlike.values.coercion import drop_unused_levels, to_factor
from rlike.values.frames import is_frame
from rlike.values.indexing import subscript
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.subscripts import EVERYTHING

_OPERATORS = frozenset({*ARITHMETIC, *COMPARISONS, "&", "|", "%*%"})
_code = lru_cache(maxsize=4096)(deparse)


@dataclass(repr=False, eq=False)
class Memory:
    """What a fit's formula learnt from its data, by the code of the expression that learnt it."""

    constants: dict[str, Any] = field(default_factory=dict)
    """Values that are not one to a row: `mean(x)`, or the `d` of `poly(x, d)`."""
    arguments: dict[str, dict[str, Any]] = field(default_factory=dict)
    levels: dict[str, Atomic] = field(default_factory=dict)
    """Each factor that was read by name, emptied of its rows."""


class Evaluator:
    """R's semantics. Its two subclasses differ in where names come from and what is recalled."""

    def __init__(self, columns: Columns, memory: Memory) -> None:
        self.columns = columns
        self.memory = memory

    def vector(self, node: Node, what: str) -> Atomic:
        value = self.value(node)
        if is_frame(value):
            raise RlikeError(f"'{what}' is a data frame: name its columns, or use as.matrix()")
        return read(value, what)

    def value(self, node: Node) -> Any:
        if isinstance(node, Constant):
            return node.value
        return self.name(node.text) if isinstance(node, Name) else self.application(node)

    def name(self, name: str) -> Any:
        raise NotImplementedError

    def learner(self, node: Apply, name: str, values: list[Any], named: dict[str, Any]) -> Any:
        raise NotImplementedError

    def fixed(self, node: Node) -> Any:
        """The value of an expression that never follows the rows."""
        return self.value(node)

    def application(self, node: Apply) -> Any:
        head, operands = _function_name(node), node.operands
        if is_binary(node):
            return self.chain(node)
        if head in ("(", "I", "offset") and len(operands) == 1:
            return self.value(operands[0])
        if head in ("-", "+", "!") and len(operands) == 1:
            return operate_unary(head, self.vector(operands[0], head))
        if head in ("$", "[[") and len(operands) == 2:
            key = operands[1]
            is_name = head == "$" and isinstance(key, Name)
            return _component(self.value(operands[0]), key.text if is_name else self.value(key))  # type: ignore[union-attr]
        if head == "[" and operands:
            return self.subscripted(node)
        return self.function_call(head, node)

    def chain(self, node: Apply) -> Any:
        """Loops down a long `a + b + c`, which recursion could not follow."""
        steps = [node]
        while isinstance(left := steps[-1].operands[0], Apply) and is_binary(left):
            if _code_if_any(left, self.memory.constants) in self.memory.constants:
                break
            steps.append(left)
        value = self.value(steps[-1].operands[0])
        for step in reversed(steps):
            symbol, right = step.head, step.operands[1]
            if symbol == "%in%":
                value = is_among(read(value), read(self.fixed(right)))
            elif symbol == ":":
                ends = (one_number(end, ":", -1e308, 1e308) for end in (value, self.value(right)))
                value = colon(*ends)
            elif symbol in _OPERATORS:
                value = operate(symbol, read(value), self.vector(right, symbol))
            else:
                raise RlikeError(f"the operator {symbol} cannot be used here: {_code(node)[:80]}")
        return value

    def subscripted(self, node: Apply) -> Any:
        arguments = node.arguments[1:]
        keys = [EVERYTHING if v is None else self.value(v) for name, v in arguments if not name]
        drop = all(self.value(v) for name, v in arguments if name == "drop" and v is not None)
        return subscript(self.value(node.operands[0]), tuple(keys) or (EVERYTHING,), drop)

    def function_call(self, head: str, node: Apply) -> Any:
        function = allowed_function(head)
        values: list[Any] = []
        named: dict[str, Any] = {}
        for name, argument in node.arguments:
            if argument is None:
                raise RlikeError(f"an argument of {head}() is empty")
            value = self.value(argument)
            if head == "cbind" and isinstance(argument, Name):
                name = name or argument.text
            if name is not None and head not in ("c", "cbind"):
                named[python_spelling(name)] = value
            else:
                values.append(value if name is None else {name: value})
        if head in LEARNERS:
            return self.learner(node, head, values, named)
        try:
            return function(*values, **named)
        except TypeError as error:  # the plain functions leave argument matching to Python
            raise RlikeError(f"wrong arguments in {_code(node)[:80]}: {error}") from None


class Fitting(Evaluator):
    def __init__(self, columns: Columns, outside: Outside) -> None:
        super().__init__(columns, Memory())
        self.outside = outside
        self.seen: list[tuple[Node, Any]] = []

    def name(self, name: str) -> Any:
        value = self.columns.find(name)
        if value is None or self.columns.frame is None:
            value = self.outside.find(name, self.columns) if value is None else value
            if not isinstance(value, int | float | str | Mapping | Result) and not is_frame(value):
                value = read(value, name)
            self.seen.append((Name(name), value))
        if isinstance(value, Atomic) and value.kind == "factor":
            self.memory.levels[name] = value.bare().but(values=value.values[:0].copy())
        return value

    def application(self, node: Apply) -> Any:
        if _function_name(node) in AGGREGATES:
            return self.keep(node, super().application(node))
        self.seen.append((node, value := super().application(node)))
        return value

    def fixed(self, node: Node) -> Any:
        return self.keep(node, self.value(node))

    def keep(self, node: Node, value: Any) -> Any:
        self.memory.constants[_code(node)] = private_copy(value)
        return value

    def learner(self, node: Apply, name: str, values: list[Any], named: dict[str, Any]) -> Any:
        arguments, extra = _formals(name).match(values, named)
        result = read(_called(name, arguments, extra))
        self.memory.arguments[_code(node)] = learnt_arguments(name, arguments, result)
        return result

    def remembered(self, row_count: int) -> Memory:
        """The memory, now that it is known which of the values seen were one to a row."""
        for node, value in self.seen:
            if (
                not isinstance(value, Mapping | Result)
                and not is_frame(value)
                and value is not None
            ):
                atomic = read(value)
                if atomic.scalar or len(atomic) != row_count:
                    self.keep(node, value)
        self.seen.clear()
        return self.memory


class Replaying(Evaluator):
    """Rows come from the new data alone, never from the workspace."""

    def value(self, node: Node) -> Any:
        constants = self.memory.constants
        if (code := _code_if_any(node, constants)) in constants:
            return constants[code]
        if isinstance(node, Apply) and node.head in ("$", "[[", "["):
            holder = variable_names(node)[:1]
            if holder and holder[0] not in constants and self.columns.find(holder[0]) is None:
                raise RlikeError(
                    f"{_code(node)} cannot be taken from 'newdata'. Refit with plain column names "
                    "and data="
                )
        return super().value(node)

    def name(self, name: str) -> Any:
        value = self.columns.find(name)
        if value is None and name not in CONSTANTS:
            hint = did_you_mean(name, self.columns.names)
            raise RlikeError(f"object '{name}' not found in '{self.columns.what}'.{hint}")
        known = self.memory.levels.get(name)
        if known is None or value is None or (value := read(value, name)).is_numeric:
            return CONSTANTS[name] if value is None else value
        given = to_factor(value)
        levels = tuple(dict.fromkeys(known.levels + given.levels))
        return with_levels(given, levels).but(ordered=known.ordered)

    def learner(self, node: Apply, name: str, values: list[Any], named: dict[str, Any]) -> Any:
        arguments, extra = _formals(name).match(values, named)
        learnt = self.memory.arguments[_code(node)]
        if "levels" in learnt:
            given = to_factor(read(arguments["x"]))
            if arguments.get("exclude") is None:
                check_known_levels(given, learnt["levels"], _code(node))
            if name == "as.factor":
                return factor(given, learnt["levels"])
        return _called(name, arguments | learnt, extra)


def check_known_levels(given: Atomic, levels: tuple[str, ...], what: str) -> None:
    if given.levels == levels or set(given.levels) <= (known := set(levels)):
        return
    if new := [level for level in drop_unused_levels(given).levels if level not in known]:
        raise RlikeError(
            f"factor {what} has new level{'s' * (len(new) > 1 or len(given) > 1)} {listing(new)}; "
            f"the fit knows {listing(levels)}"
        )


def _code_if_any(node: Node, constants: Mapping[str, Any]) -> str:
    return _code(node) if constants else ""


def _function_name(node: Apply) -> str:
    """`splines::ns` is `ns`."""
    function = node.function
    if isinstance(function, Apply) and function.head == "::":
        function = function.operands[-1]
    return function.text if isinstance(function, Name) else _code(function)


@cache
def _formals(name: str) -> Formals:
    function = allowed_function(name)
    return Formals(getattr(function, "__wrapped__", function), {})


def _called(name: str, arguments: dict[str, Any], extra: list[Any]) -> Any:
    named = {key: value for key, value in arguments.items() if key != "x"}
    return allowed_function(name)(arguments["x"], *extra, **named)


def _component(holder: Any, key: Any) -> Any:
    """`$` and `[[`, which reach columns and R's components but no Python attribute."""
    if isinstance(holder, Result):
        names = holder.names()
    elif is_frame(holder) or isinstance(holder, Mapping):
        names = (columns := Columns(holder)).names
    else:
        return subscript(holder, (key,))
    name = key if isinstance(key, str) else names[one_integer(key, "[[", 1, len(names)) - 1]
    if isinstance(holder, Result):
        value = holder[name] if name in names else None
    elif (value := columns.find(name)) is not None and columns.frame is not None:
        value = value.but(rows=columns.frame.index)
    if value is None:
        raise RlikeError(f"there is no column or component '{name}'.{did_you_mean(name, names)}")
    return value
