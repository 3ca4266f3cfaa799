"""A call of one of the script's own functions, matched as R would match it."""

from typing import TYPE_CHECKING

from rlike.language.spelling import python_spelling
from rlike.language.syntax import Apply
from rlike.porting import functions, laziness, python
from rlike.porting.facts import UNKNOWN, Ending, Kind, Refused, Value
from rlike.porting.matching import matched_arguments
from rlike.porting.sugar import bare, word_of
from rlike.porting.survey import parameters_of, walk

if TYPE_CHECKING:
    from rlike.porting.porter import Porter

_EITHER_WAY = frozenset({Ending.VISIBLE, Ending.NOTHING})


def user_call(porter: "Porter", callee: Value, node: Apply) -> Value:
    known = callee.fact.function
    parameters = parameters_of(known.definition) if known else []
    arguments = list(node.arguments)
    if known and not any(map(functions.is_dots, arguments)):
        arguments = matched_arguments(parameters, node)
    laziness.check_call(porter, node, known.definition if known else None)
    tree = python.call(callee.tree)
    for argument in arguments:
        name, given = argument
        if given is None:
            raise Refused("an argument is left empty.")
        if functions.is_dots(argument):
            starred, options = functions.dots(porter)
            tree.args.append(starred)
            tree.keywords.append(options)
            continue
        value = porter.value(given)
        if known and value.fact.kind in (Kind.FRAME, Kind.FRAME_OR_OTHER):
            by_position = "".join(parameters[len(tree.args) :][:1])
            _note_frame(porter, known.definition, name or by_position)
        if name is None:
            tree.args.append(value.tree)
        else:
            is_own = name in (parameters if known else porter.survey.parameters)
            key = porter.names.of(name) if is_own else python_spelling(name)
            tree.keywords += python.keywords([(key, value.tree)])
    python.check_keywords(tree)
    return Value(tree, UNKNOWN, known.endings if known else _EITHER_WAY)


def _note_frame(porter: "Porter", definition: Apply, parameter: str) -> None:
    """A parameter that is given a frame needs R's arithmetic, if the function computes with it."""
    if functions.may_be_frame(porter, definition, parameter):
        return
    for part in walk(definition.operands, into_functions=True):
        if isinstance(part, Apply) and part.head != "$":
            passes_on = part.head in porter.survey.assigned or not part.head[:1].isalpha()
            if passes_on and any(word_of(bare(x)) == parameter for x in part.operands):
                porter.lessons.frame_parameters.add((definition, parameter))
                return
